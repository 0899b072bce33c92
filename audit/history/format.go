package history

import (
	_ "embed"
	"fmt"
)

// applicationID marks a SQLite file as a history. It spells "roba".
const applicationID = 0x726F6261

var (
	//go:embed format1.sql
	format1 string
	//go:embed format2.sql
	format2 string
)

// migrations[v] brings a store from format v to the next. A released step never
// changes. A new one needs a fixture in testdata/stored.
var migrations = []string{format1, format2}

// checkFormat returns the store's format, which is 0 for a new one. It refuses a damaged or a newer store.
func (s *Store) checkFormat() (int, error) {
	var id, version, tables int
	err := s.tx.QueryRow(`
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	if err != nil {
		return 0, err
	}
	var integrity string
	if err := s.tx.QueryRow(`PRAGMA quick_check(1)`).Scan(&integrity); err != nil {
		return 0, err
	}

	isOurs := id == applicationID && version > 0
	isEmpty := tables == 0 && version == 0
	switch {
	case isOurs && version > len(migrations):
		return 0, fmt.Errorf("it has format %d, and this robotsaudit knows only up to %d; "+
			"upgrade robotsaudit, or name another file with --history", version, len(migrations))
	case integrity != "ok" || !isOurs && !isEmpty:
		return 0, errDamaged
	}
	return version, nil
}

// migrate brings the store to the latest format. It stops at the first step
// that fails, and the transaction then leaves the file as it was.
func (s *Store) migrate(from int) error {
	for _, step := range migrations[from:] {
		if _, err := s.tx.Exec(step); err != nil {
			return err
		}
	}
	// These are written on every run, to find a read-only file or folder before any site is fetched.
	if err := s.exec(fmt.Sprintf("PRAGMA user_version = %d", len(migrations))); err != nil {
		return err
	}
	return s.exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
}
