package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// LoadFiles adds the stored files with these digests to files.
func (s *Store) LoadFiles(files result.Files, digests []string) error {
	return s.Explain(s.loadFiles(files, digests))
}

func (s *Store) loadFiles(files result.Files, digests []string) error {
	for _, digest := range digests {
		if digest == "" || files[digest] != nil {
			continue
		}
		err := s.eachRow(`SELECT deflated FROM files WHERE sha256 = unhex(?)`, func(rows *sql.Rows) error {
			var deflated []byte
			err := rows.Scan(&deflated)
			files[digest] = deflated
			return err
		}, digest)
		if err != nil {
			return err
		}
	}
	return nil
}

// storeFile returns the ID of the file with this digest. If the file is new, it
// takes it from files. The empty digest stands for no file, and gives 0.
func (s *Store) storeFile(digest string, files result.Files) (id int64, err error) {
	if digest == "" {
		return 0, nil
	}
	err = s.eachRow(`SELECT id FROM files WHERE sha256 = unhex(?)`, func(rows *sql.Rows) error {
		return rows.Scan(&id)
	}, digest)
	if err != nil || id != 0 {
		return id, err
	}
	return s.insert(`INSERT INTO files (sha256, deflated) VALUES (unhex(?), ?)`, digest, files[digest])
}
