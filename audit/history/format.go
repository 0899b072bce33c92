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

// checkFormat reads the store's format, which is 0 for a new one. It refuses a damaged or a newer store.
func (s *Store) checkFormat() error {
	var id, tables int
	err := s.tx.QueryRow(`
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &s.format, &tables)
	if err != nil {
		return err
	}
	isOurs := id == applicationID && s.format > 0
	isEmpty := tables == 0 && s.format == 0
	switch {
	case isOurs && s.format > len(migrations):
		return fmt.Errorf("it has format %d, and this robotsaudit knows only up to %d; "+
			"upgrade robotsaudit, or name another file with --history", s.format, len(migrations))
	case !isOurs && !isEmpty:
		return errDamaged
	}
	return s.checkIntegrity()
}

// checkIntegrity reads the whole file. That is slow for a large one, so it is checked only before an
// upgrade and in every hundredth run. In between, SQLite still notices damage in the parts that a run reads.
func (s *Store) checkIntegrity() error {
	const smallSize, interval = 2 << 20, 100
	if s.format == len(migrations) {
		var size, runs int
		err := s.tx.QueryRow(`
			SELECT page_count * page_size, (SELECT coalesce(max(rowid), 0) FROM runs)
			FROM pragma_page_count, pragma_page_size`).Scan(&size, &runs)
		if err != nil || size > smallSize && runs%interval != 0 {
			return err
		}
	}
	var integrity string
	if err := s.tx.QueryRow(`PRAGMA quick_check(1)`).Scan(&integrity); err != nil {
		return err
	}
	if integrity != "ok" {
		return errDamaged
	}
	return nil
}

// migrate brings the store to the latest format. It stops at the first step
// that fails, and the transaction then leaves the file as it was.
func (s *Store) migrate() error {
	for _, step := range migrations[s.format:] {
		if _, err := s.tx.Exec(step); err != nil {
			return err
		}
	}
	s.format = len(migrations)
	// These are written on every run, to find a read-only file or folder before any site is fetched.
	if err := s.exec(fmt.Sprintf("PRAGMA user_version = %d", s.format)); err != nil {
		return err
	}
	return s.exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
}
