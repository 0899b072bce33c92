package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
)

// Outbox returns what each recipient has yet to receive.
func (s *Store) Outbox() (news.Outbox, error) {
	outbox := news.Outbox{}
	err := s.eachRow(`SELECT channel, audience, since, reminded, events FROM outbox`, func(rows *sql.Rows) error {
		var key string
		var backlog news.Backlog
		err := rows.Scan(
			&key,
			&backlog.Audience,
			unixTime{&backlog.Since},
			unixTime{&backlog.Reminded},
			jsonColumn{&backlog.Events},
		)
		outbox[key] = backlog
		return err
	})
	return outbox, s.Explain(err)
}

// SetOutbox replaces the outbox.
func (s *Store) SetOutbox(outbox news.Outbox) error {
	if err := s.exec(`DELETE FROM outbox`); err != nil {
		return s.Explain(err)
	}
	const query = `INSERT INTO outbox (channel, audience, since, reminded, events) VALUES (?, ?, ?, ?, ?)`
	for key, backlog := range outbox {
		if err := s.exec(
			query,
			key,
			backlog.Audience,
			unixTime{&backlog.Since},
			unixTime{&backlog.Reminded},
			jsonColumn{backlog.Events},
		); err != nil {
			return s.Explain(err)
		}
	}
	return nil
}
