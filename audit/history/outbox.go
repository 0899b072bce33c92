package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
)

// maxUndelivered limits the events that are kept for a channel that stays down.
const maxUndelivered = 100_000

// Undelivered returns the events that the channel with this key has not received yet.
func (s *Store) Undelivered(channel string) ([]news.Event, error) {
	var events []news.Event
	err := s.eachRow(`SELECT events FROM outbox WHERE channel = ?`, func(rows *sql.Rows) error {
		return rows.Scan(jsonColumn{&events})
	}, channel)
	return events, s.Explain(err)
}

// SetUndelivered replaces those events. Past the limit, it keeps the latest.
func (s *Store) SetUndelivered(channel string, events []news.Event) error {
	if len(events) == 0 {
		return s.Explain(s.exec(`DELETE FROM outbox WHERE channel = ?`, channel))
	}
	latest := events[max(0, len(events)-maxUndelivered):]
	return s.Explain(s.exec(`REPLACE INTO outbox VALUES (?, ?)`, channel, jsonColumn{latest}))
}
