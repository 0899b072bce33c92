package history

import (
	"database/sql"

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

// NoteKeys returns where the notes of findings with new IDs are stored.
func (s *Store) NoteKeys() (review.Keys, error) {
	keys := review.Keys{}
	err := s.eachRow(`SELECT finding, note FROM note_keys`, func(rows *sql.Rows) error {
		var id, key string
		err := rows.Scan(&id, &key)
		keys[id] = key
		return err
	})
	return keys, s.Explain(err)
}

// SaveNoteKey stores where one finding's note is.
func (s *Store) SaveNoteKey(id, key string) error {
	return s.Explain(s.exec(`REPLACE INTO note_keys VALUES (?, ?)`, id, key))
}
