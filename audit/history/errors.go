package history

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

var errDamaged = errors.New("damaged")

// Explain puts an error about the store or its content into plain words. It returns nil for nil.
func (s *Store) Explain(err error) error {
	if err == nil {
		return nil
	}
	switch primaryCode(err) {
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf(
			"another run is already using the history %s; wait for it to finish",
			s.path,
		)
	case sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf("%s is damaged, or is not a robotsaudit history, and was left untouched; "+
			"restore it from a backup, or move it away to start afresh", s.path)
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the history %s cannot be written, as the disk is full or failing; "+
			"free some space, check that the temporary folder is writable, and run again", s.path)
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return fmt.Errorf("the history %s cannot be opened for writing; "+
			"check that its folder exists and is writable, or name another file with --history", s.path)
	}
	return fmt.Errorf("the history %s cannot be used: %w", s.path, err)
}

// primaryCode returns SQLite's code for the error, or 0. Damage that SQLite cannot see has the code for damage too.
func primaryCode(err error) int {
	if errors.Is(err, errDamaged) || errors.Is(err, result.ErrDamagedFile) {
		return sqlite3.SQLITE_CORRUPT
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xFF
	}
	return 0
}
