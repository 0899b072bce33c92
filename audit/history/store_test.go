package history_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	expectPrivate = "expect: {blocked: /private}\n"
	closed        = "User-agent: *\nDisallow: /private\n"
	oneHole       = closed + "Allow: /private/a\n"
	twoHoles      = oneHole + "Allow: /private/b\n"
)

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "h.db") }

// open opens the store for a run, until the test ends.
func open(t *testing.T, path string) *history.Store {
	t.Helper()
	store, err := history.Open(path)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return store
}

func openToRead(t *testing.T, path string) *history.Store {
	t.Helper()
	store, err := history.OpenToRead(path)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return store
}

// auditOf returns the config for a.test when it serves the text.
func auditOf(t *testing.T, text string) *config.Config {
	t.Helper()
	return audittest.Load(t, audittest.Web{"a.test/robots.txt": audittest.OK(text)}, "sites: a.test\n"+expectPrivate)
}

// commit is a whole run's use of the history.
func commit(t *testing.T, path string, cfg *config.Config) *result.Report {
	t.Helper()
	store := open(t, path)
	defer store.Close()
	compared := audittest.Record(t, store, cfg, audittest.Now)
	require.NoError(t, store.Commit())
	return compared
}

// queryNumber reads the file without going through a Store.
func queryNumber(t *testing.T, path, query string) int {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	require.NoError(t, err)
	defer db.Close()
	var number int
	require.NoError(t, db.QueryRow(query).Scan(&number))
	return number
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func TestAPathMayHaveCharactersThatAreSpecialInAURI(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a name cannot have a ? here")
	}
	path := filepath.Join(t.TempDir(), "a b?#%.history.db")
	commit(t, path, auditOf(t, closed))
	assert.NotEmpty(t, readFile(t, path))
}

func TestASecondRunIsRefusedButAReaderIsNot(t *testing.T) {
	path := newPath(t)
	commit(t, path, auditOf(t, closed))
	open(t, path)

	_, err := history.Open(path)
	assert.ErrorContains(t, err, "another run is already using the history")

	sites, err := openToRead(t, path).Sites()
	require.NoError(t, err)
	assert.Equal(t, []news.Site{{Key: "https://a.test", PolicyKey: "https://a.test"}}, sites)
}

func TestARunThatIsNotCommittedLeavesNoTrace(t *testing.T) {
	path := newPath(t)
	commit(t, path, auditOf(t, closed))
	before := readFile(t, path)

	store := open(t, path)
	audittest.Record(t, store, auditOf(t, oneHole), audittest.Now)
	store.Close()
	assert.Equal(t, before, readFile(t, path))
}

func TestReadingDoesNotStartAHistory(t *testing.T) {
	path := newPath(t)
	_, err := history.OpenToRead(path)
	assert.ErrorContains(t, err, "there is no history at")
	assert.NoFileExists(t, path)
}

func TestAFolderThatDoesNotExist(t *testing.T) {
	_, err := history.Open(filepath.Join(t.TempDir(), "absent", "h.db"))
	assert.ErrorContains(t, err, "cannot be opened for writing; check that its folder exists")
}

func TestAWindowsShareIsNotTakenForAHost(t *testing.T) {
	assert.Equal(t, "file:////server/share/h.db", history.URIOf("//server/share/h.db"))
	assert.Equal(t, "file:/srv/h.db", history.URIOf("/srv/h.db"))
}
