// Package history stores earlier runs in a SQLite file. It decides nothing: the
// news package says what a run adds.
package history

import (
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// Store is an open history. All that is done with it is one transaction, so a
// run that is killed leaves no trace. That transaction is also the lock.
type Store struct {
	path       string
	db         *sql.DB
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	format     int
	texts      textCache
}

// PathFor returns where a config's history is kept by default.
func PathFor(configPath string) string {
	return strings.TrimSuffix(configPath, filepath.Ext(configPath)) + ".history.db"
}

// waitForLock lets a commit wait for readers, and a reader for a commit.
const waitForLock = "busy_timeout(10000)"

// Open opens the store for a run, and creates it if there is none. It fails at once if another run has it.
func Open(path string) (*Store, error) {
	s := &Store{path: path, statements: map[string]*sql.Stmt{}}
	if err := s.openToWrite(); err != nil {
		s.Close()
		return nil, s.Explain(err)
	}
	return s, nil
}

func (s *Store) openToWrite() error {
	if err := createIfAbsent(s.path); err != nil {
		return err
	}
	if err := s.begin(url.Values{"_txlock": {"immediate"}}); err != nil {
		return err
	}
	// This comes after the lock is taken, so that a second run does not wait.
	if err := s.exec("PRAGMA " + waitForLock); err != nil {
		return err
	}
	if err := s.checkFormat(); err != nil {
		return err
	}
	return s.migrate()
}

// createIfAbsent makes the file before SQLite does, because SQLite would never make it writable for the group.
func createIfAbsent(path string) error {
	target, err := files.FollowLinks(path)
	if err != nil {
		return files.Plain(err)
	}
	file, err := files.Create(target)
	if err != nil {
		return nil // it exists, or SQLite will report why it cannot
	}
	return file.Close()
}

// OpenToRead opens an existing store, even while a run has it. It does not upgrade
// the format, so [Store.Past] needs a store from [Open].
func OpenToRead(path string) (*Store, error) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil, fmt.Errorf(
			`there is no history at %s yet; "robotsaudit run" starts one, and --history names another`, path)
	}
	s := &Store{path: path, statements: map[string]*sql.Stmt{}}
	if err := s.openToRead(); err != nil {
		s.Close()
		return nil, s.Explain(err)
	}
	return s, nil
}

func (s *Store) openToRead() error {
	if err := s.begin(url.Values{"_txlock": {"deferred"}, "_pragma": {waitForLock}}); err != nil {
		return err
	}
	return s.checkFormat()
}

var uriEscaper = strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23")

// uriOf returns SQLite's URI for a path that has forward slashes.
func uriOf(path string) string {
	// After "file:", two slashes start a host. A Windows share needs an empty one before its own slashes.
	if strings.HasPrefix(path, "//") {
		path = "//" + path
	}
	return "file:" + uriEscaper.Replace(path)
}

func (s *Store) begin(settings url.Values) error {
	var err error
	s.db, err = sql.Open("sqlite", uriOf(filepath.ToSlash(filepath.Clean(s.path)))+"?"+settings.Encode())
	if err != nil {
		return err
	}
	s.tx, err = s.db.Begin()
	return err
}

// Commit makes the run part of the history.
func (s *Store) Commit() error { return s.Explain(s.tx.Commit()) }

// Close drops whatever was not committed.
func (s *Store) Close() {
	if s.tx != nil {
		_ = s.tx.Rollback() // it fails if the run was committed
	}
	if s.db != nil {
		_ = s.db.Close()
	}
}

// prepare keeps each statement, because a large run executes the same few many times.
func (s *Store) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := s.statements[query]; ok {
		return statement, nil
	}
	statement, err := s.tx.Prepare(query)
	if err != nil {
		return nil, err
	}
	s.statements[query] = statement
	return statement, nil
}

func (s *Store) execWithResult(query string, args ...any) (sql.Result, error) {
	statement, err := s.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(args...)
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.execWithResult(query, args...)
	return err
}

// insert runs a statement, and returns the ID of the row that it added.
func (s *Store) insert(query string, args ...any) (int64, error) {
	outcome, err := s.execWithResult(query, args...)
	if err != nil {
		return 0, err
	}
	return outcome.LastInsertId()
}

// eachRow runs a query, and calls scan for each row.
func (s *Store) eachRow(query string, scan func(*sql.Rows) error, args ...any) error {
	statement, err := s.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
