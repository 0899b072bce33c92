// Package history remembers earlier runs in a SQLite file, and says how a new
// report differs from them.
package history

import (
	"cmp"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// formatVersion rises with any change to schema.sql. Add a step to
	// migrations and a fixture to testdata when it does.
	formatVersion = 1
	applicationID = 0x726F6261 // "roba"
)

//go:embed schema.sql
var schema string

// migrations[v] brings a store from version v to the next.
var migrations = []string{schema}

// Store is an open history. All that is done with it is one transaction, so a
// run that is killed leaves no trace, and that transaction is also the lock.
type Store struct {
	path       string
	db         *sql.DB
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	err        error // the first failure; later calls do nothing
}

// PathFor returns where a config's history is kept by default.
func PathFor(configPath string) string {
	return strings.TrimSuffix(configPath, filepath.Ext(configPath)) + ".history.db"
}

// Open opens the store for a run, creating it if need be. It fails at once if
// another run has it.
func Open(path string) (*Store, error) { return open(path, "immediate") }

// OpenToRead opens an existing store, even while a run has it.
func OpenToRead(path string) (*Store, error) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil, fmt.Errorf("there is no history at %s yet; \"robotsaudit run\" starts one, and --history names another", path)
	}
	return open(path, "deferred")
}

func open(path, lock string) (*Store, error) {
	// Only a commit waits for readers, and a reader for a commit.
	const patience = "busy_timeout(10000)"
	query := url.Values{"_txlock": {lock}}
	if lock == "deferred" {
		query.Set("_pragma", patience)
	}
	escaped := strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(filepath.ToSlash(filepath.Clean(path)))
	s := &Store{path: path, statements: map[string]*sql.Stmt{}}
	if s.db, s.err = sql.Open("sqlite", "file:"+escaped+"?"+query.Encode()); s.err != nil {
		return nil, s.Err()
	}
	if s.tx, s.err = s.db.Begin(); s.err == nil {
		s.exec("PRAGMA " + patience)
		s.upgrade(lock == "immediate")
	}
	if err := s.Err(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

var errDamaged = errors.New("damaged")

func (s *Store) upgrade(writing bool) {
	var id, version, tables int
	var integrity string
	s.each(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`, nil, nil, &id, &version, &tables)
	s.each(`PRAGMA quick_check(1)`, nil, nil, &integrity)
	switch {
	case s.err != nil:
	case id == applicationID && version > formatVersion:
		s.err = fmt.Errorf("it has format %d, and this robotsaudit knows only up to %d; upgrade robotsaudit, or name another file with --history", version, formatVersion)
	case integrity != "ok" || version < 0 || tables > 0 && (id != applicationID || version == 0):
		s.err = errDamaged
	case writing:
		for _, step := range migrations[min(version, formatVersion):] {
			_, s.err = s.tx.Exec(step)
		}
		// Writing now shows a read-only file or folder before any site is fetched.
		s.exec(fmt.Sprintf("PRAGMA user_version = %d", formatVersion))
		s.exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
	}
}

// Err returns the first failure since the store was opened, in plain words.
func (s *Store) Err() error {
	if s.err == nil {
		return nil
	}
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](s.err); ok {
		code = failure.Code() & 0xFF
	}
	switch {
	case code == sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another run is already using the history %s; wait for it to finish, or use --no-history", s.path)
	case code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_CORRUPT || errors.Is(s.err, errDamaged):
		return fmt.Errorf("%s is damaged, or is not a robotsaudit history, and was left untouched; restore it from a backup, or move it away to start afresh", s.path)
	case code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the history %s cannot be written, as the disk is full or failing; free some space and run again", s.path)
	case code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_PERM:
		return fmt.Errorf("the history %s cannot be opened for writing; check that its folder exists and is writable, or name another file with --history", s.path)
	}
	return fmt.Errorf("the history %s cannot be used: %w", s.path, s.err)
}

// Commit makes the run part of the history, unless anything has failed.
func (s *Store) Commit() error {
	if s.err == nil {
		s.err = s.tx.Commit()
	}
	return s.Err()
}

// Close drops whatever was not committed.
func (s *Store) Close() {
	if s.tx != nil {
		_ = s.tx.Rollback() // it has usually been committed
	}
	_ = s.db.Close()
}

func (s *Store) prepared(query string) *sql.Stmt {
	if s.err == nil && s.statements[query] == nil {
		s.statements[query], s.err = s.tx.Prepare(query)
	}
	return s.statements[query]
}

// exec runs a statement, and returns the ID of the row that it inserted.
func (s *Store) exec(query string, args ...any) (id int64) {
	if statement := s.prepared(query); s.err == nil {
		var result sql.Result
		if result, s.err = statement.Exec(args...); s.err == nil {
			id, s.err = result.LastInsertId()
		}
	}
	return id
}

// each scans every row into the targets, and calls visit, if not nil, after each.
func (s *Store) each(query string, args []any, visit func(), targets ...any) {
	statement := s.prepared(query)
	if s.err != nil {
		return
	}
	rows, err := statement.Query(args...)
	if s.err = err; err != nil {
		return
	}
	defer rows.Close()
	for s.err == nil && rows.Next() {
		if s.err = rows.Scan(targets...); s.err == nil && visit != nil {
			visit()
		}
	}
	s.err = cmp.Or(s.err, rows.Err())
}
