package history

import (
	"cmp"
	"encoding/json"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Notes returns what reviewers have typed.
func (s *Store) Notes() (review.Notes, error) {
	notes := review.Notes{}
	var id string
	var stored []byte
	s.each(`SELECT id, note FROM notes`, nil, func() {
		var note review.Note
		s.decode(stored, &note)
		notes[id] = note
	}, &id, &stored)
	return notes, s.Err()
}

// SaveNotes stores the notes that differ from the stored ones.
func (s *Store) SaveNotes(notes review.Notes) error {
	for id, note := range notes {
		s.exec(`INSERT INTO notes VALUES (?1, ?2) ON CONFLICT DO UPDATE SET note = ?2 WHERE note != ?2`, id, s.encode(note))
	}
	return s.Err()
}

// Undelivered returns the events that the channel has yet to receive.
func (s *Store) Undelivered(channel string) (events []audit.Event) {
	var stored []byte
	s.each(`SELECT events FROM outbox WHERE channel = ?`, []any{channel}, func() { s.decode(stored, &events) }, &stored)
	return events
}

// SetUndelivered replaces those events. A channel that stays down keeps the latest.
func (s *Store) SetUndelivered(channel string, events []audit.Event) {
	const most = 100_000
	if len(events) == 0 {
		s.exec(`DELETE FROM outbox WHERE channel = ?`, channel)
	} else {
		s.exec(`REPLACE INTO outbox VALUES (?, ?)`, channel, s.encode(events[max(0, len(events)-most):]))
	}
}

func (s *Store) encode(value any) string {
	encoded, err := json.Marshal(value)
	s.err = cmp.Or(s.err, err)
	return string(encoded)
}

func (s *Store) decode(stored []byte, value any) {
	if json.Unmarshal(stored, value) != nil {
		s.err = errDamaged
	}
}
