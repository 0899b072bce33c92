//go:build unix

package output_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/report/output"
)

func makeLink(t *testing.T, link, destination string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(link), 0o755))
	require.NoError(t, os.Symlink(destination, link))
}

func assertIsLink(t *testing.T, path string) {
	t.Helper()
	_, err := os.Readlink(path)
	assert.NoError(t, err)
}

// replaceWithFolder makes a rename onto the path fail, as an open file does on Windows.
func replaceWithFolder(t *testing.T, path string) {
	t.Helper()
	require.NoError(t, os.Remove(path))
	require.NoError(t, os.Mkdir(path, 0o755))
}

// forEachWriter runs a test for both ways to write "new" to a path, each in an empty folder.
func forEachWriter(t *testing.T, test func(t *testing.T, write func(path string) error)) {
	t.Run("WriteFile", func(t *testing.T) {
		t.Chdir(t.TempDir())
		test(t, func(path string) error { return output.WriteFile(path, []byte("new")) })
	})
	t.Run("Batch", func(t *testing.T) {
		t.Chdir(t.TempDir())
		test(t, func(path string) error {
			batch, err := output.Stage(t.Context(), []output.File{newFile(path)})
			if err != nil {
				return err
			}
			defer batch.Discard()
			_, err = batch.Publish(now)
			return err
		})
	})
}

func TestWritesGoThroughLinks(t *testing.T) {
	forEachWriter(t, func(t *testing.T, write func(string) error) {
		writeOld(t, "www/existing")
		absolute, err := filepath.Abs("www/absolute")
		require.NoError(t, err)
		makeLink(t, "out/existing", "../www/existing")
		makeLink(t, "out/dangling", "../www/dangling")
		makeLink(t, "out/absolute", absolute)
		makeLink(t, "out/chain", "middle")
		makeLink(t, "out/middle", "../www/chain")
		// The ".." in each link starts from the real folder, not from this one.
		makeLink(t, "a/b/alias", "../../out")

		for _, name := range []string{"existing", "dangling", "absolute", "chain"} {
			require.NoError(t, write("a/b/alias/"+name))
			assert.Equal(t, "new", read(t, "www/"+name))
			assertIsLink(t, "out/"+name)
		}
	})
}

func TestLinksThatLeadToNoFileAreRefused(t *testing.T) {
	forEachWriter(t, func(t *testing.T, write func(string) error) {
		makeLink(t, "loop", "loop")
		assert.EqualError(t, write("loop"), "loop cannot be written: its links form a loop; remove one of them")

		require.NoError(t, syscall.Mkfifo("pipe", 0o600))
		makeLink(t, "link", "pipe")
		assert.EqualError(t, write("link"),
			"link cannot be written: it is a device, a pipe or a socket; use a regular file")
	})
}

func TestTheDraftIsBesideTheTargetAndCopiesAreBesideTheLink(t *testing.T) {
	t.Chdir(t.TempDir())
	writeOld(t, "www/book.xlsx")
	makeLink(t, "out/report.xlsx", "../www/book.xlsx")

	batch := stage(t, editedFile("out/report.xlsx"))
	assert.Len(t, list(t, "www"), 2)
	assert.Len(t, list(t, "out"), 1)
	copies, err := batch.Publish(now)
	require.NoError(t, err)
	assert.Equal(t, []string{"out/" + backupName}, copies)
	assert.Equal(t, "old", read(t, "out/"+backupName))

	batch = stage(t, newFile("out/report.xlsx"))
	replaceWithFolder(t, "www/book.xlsx")
	_, err = batch.Publish(now)
	assert.EqualError(t, err,
		"out/report.xlsx could not be replaced, perhaps because it is open; the new report is out/"+fallbackName)
	assert.Equal(t, "new", read(t, "out/"+fallbackName))
	assert.Equal(t, []string{"book.xlsx"}, list(t, "www"))
}

func TestPrepareRemovesDraftsBehindLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	makeLink(t, "out/report.html", "../www/index.html")
	makeLink(t, "out/by-client/Acme/report.html", "../../../acme/index.html")
	makeLink(t, "out/by-client/Bolt", "../../bolt")
	targets := []string{"www", "acme", "bolt"}
	for _, dir := range targets {
		writeAbandonedDraft(t, dir)
	}

	require.NoError(t, output.Prepare("out"))
	for _, dir := range targets {
		assert.Empty(t, list(t, dir))
	}
}
