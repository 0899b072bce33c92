package history

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"

	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Notes returns what reviewers have typed.
func (s *Store) Notes() (review.Notes, error) {
	notes := review.Notes{}
	err := s.eachRow(`SELECT id, note FROM notes`, func(rows *sql.Rows) error {
		var id string
		var note review.Note
		err := rows.Scan(&id, jsonColumn{&note})
		notes[id] = note
		return err
	})
	return notes, s.Explain(err)
}

// SaveNotes stores the notes that differ from the stored ones.
func (s *Store) SaveNotes(notes review.Notes) error {
	const query = `INSERT INTO notes VALUES (?1, ?2) ON CONFLICT DO UPDATE SET note = ?2 WHERE note != ?2`
	for id, note := range notes {
		if err := s.exec(query, id, jsonColumn{note}); err != nil {
			return s.Explain(err)
		}
	}
	return nil
}

// jsonColumn stores a value as JSON text. To scan one, give it a pointer.
type jsonColumn struct{ value any }

func (c jsonColumn) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.value)
	return string(encoded), err
}

func (c jsonColumn) Scan(stored any) error {
	text, _ := stored.(string)
	if err := json.Unmarshal([]byte(text), c.value); err != nil {
		return errDamaged
	}
	return nil
}
