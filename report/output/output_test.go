package output_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/report/output"
)

const (
	draftName    = ".robotsaudit-draft-x"
	backupName   = "report-2027-01-02-030405.xlsx"
	fallbackName = "report-new-2027-01-02-030405.xlsx"
)

var now = time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)

// newFile returns a file whose content is "new".
func newFile(path string) output.File {
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}
	return output.File{Path: path, Write: write}
}

// editedFile is like newFile, but a person has edited the existing file.
func editedFile(path string) output.File {
	file := newFile(path)
	file.Edited = func(string) (bool, error) { return true, nil }
	return file
}

func stage(t *testing.T, files ...output.File) *output.Batch {
	t.Helper()
	batch, err := output.Stage(t.Context(), files)
	require.NoError(t, err)
	t.Cleanup(batch.Discard)
	return batch
}

func publish(t *testing.T, files ...output.File) (copies []string) {
	t.Helper()
	copies, err := stage(t, files...).Publish(now)
	require.NoError(t, err)
	return copies
}

// writeOld creates a file whose content is "old", and its folders.
func writeOld(t *testing.T, path string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o644))
}

func writeAbandonedDraft(t *testing.T, dir string) {
	t.Helper()
	path := filepath.Join(dir, draftName)
	writeOld(t, path)
	modified := time.Now().Add(-11 * time.Minute)
	require.NoError(t, os.Chtimes(path, modified, modified))
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func list(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestNothingIsReplacedBeforePublish(t *testing.T) {
	t.Chdir(t.TempDir())
	writeOld(t, "report.html")
	batch := stage(t, newFile("report.html"), newFile("by-client/Acme/report.html"))
	assert.Equal(t, "old", read(t, "report.html"))

	copies, err := batch.Publish(now)
	require.NoError(t, err)
	assert.Empty(t, copies)
	assert.Equal(t, "new", read(t, "report.html"))
	assert.Equal(t, "new", read(t, "by-client/Acme/report.html"))
	assert.Equal(t, []string{"by-client", "report.html"}, list(t, "."))
}

func TestAFailedWriteReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	writeOld(t, "report.html")
	diskFull := &fs.PathError{Op: "write", Err: errors.New("no space left on device")}
	failing := output.File{Path: "report.x", Write: func(io.Writer) error { return diskFull }}

	_, err := output.Stage(t.Context(), []output.File{newFile("report.html"), failing})
	assert.EqualError(t, err, "report.x cannot be written: no space left on device; "+
		"check that its folder is writable and that the disk has room")
	assert.Equal(t, []string{"report.html"}, list(t, "."))
	assert.Equal(t, "old", read(t, "report.html"))
}

func TestAnEditedFileIsBackedUp(t *testing.T) {
	tests := map[string]struct {
		edited bool
		err    error
		copies []string
	}{
		"edited":            {edited: true, copies: []string{backupName}},
		"cannot be checked": {err: errors.New("damaged"), copies: []string{backupName}},
		"not edited":        {},
		"missing":           {edited: true, err: fs.ErrNotExist},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeOld(t, "report.xlsx")
			file := newFile("report.xlsx")
			file.Edited = func(string) (bool, error) { return test.edited, test.err }

			assert.Equal(t, test.copies, publish(t, file))
			assert.Equal(t, "new", read(t, "report.xlsx"))
			for _, path := range test.copies {
				assert.Equal(t, "old", read(t, path))
			}
		})
	}
}

func TestABackupNeverReplacesAnother(t *testing.T) {
	t.Chdir(t.TempDir())
	writeOld(t, "report.xlsx")
	publish(t, editedFile("report.xlsx"))
	assert.Equal(t, []string{"report-2027-01-02-030405-2.xlsx"}, publish(t, editedFile("report.xlsx")))
	assert.Equal(t, "old", read(t, backupName))
}

func TestAFileThatCannotBeReplacedGetsAnotherName(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("report.xlsx", 0o755))

	_, err := stage(t, newFile("report.xlsx"), newFile("report.html")).Publish(now)
	assert.EqualError(t, err,
		"report.xlsx could not be replaced, perhaps because it is open; the new report is "+fallbackName)
	assert.Equal(t, "new", read(t, fallbackName))
	assert.Equal(t, "new", read(t, "report.html"))
}

func TestPrepareRemovesAbandonedDrafts(t *testing.T) {
	t.Chdir(t.TempDir())
	cleaned := []string{"out", "out/by-client/Acme", "out/by-owner/Former"}
	untouched := []string{"out/other", "out/other/Acme", "out/by-client/Acme/deeper"}
	for _, dir := range append(cleaned, untouched...) {
		writeAbandonedDraft(t, dir)
	}
	recent := filepath.Join("out/by-client/Bolt", draftName)
	writeOld(t, recent)

	require.NoError(t, output.Prepare("out"))
	for _, dir := range cleaned {
		assert.NoFileExists(t, filepath.Join(dir, draftName))
	}
	for _, dir := range untouched {
		assert.FileExists(t, filepath.Join(dir, draftName))
	}
	assert.FileExists(t, recent)
	assert.Equal(t, []string{"by-client", "by-owner", "other"}, list(t, "out"))
}

func TestPrepareFailsIfTheFolderCannotBeMade(t *testing.T) {
	t.Chdir(t.TempDir())
	writeOld(t, "file")
	err := output.Prepare("file/out")
	assert.ErrorContains(t, err, "the folder file/out cannot be made: ")
	assert.ErrorContains(t, err, "; name another with --out")
}

func TestWriteFileLeavesNoDrafts(t *testing.T) {
	t.Chdir(t.TempDir())
	writeOld(t, "robots.txt")
	writeAbandonedDraft(t, ".")

	require.NoError(t, output.WriteFile("robots.txt", []byte("new")))
	assert.Equal(t, "new", read(t, "robots.txt"))
	assert.Equal(t, []string{"robots.txt"}, list(t, "."))
}

func TestStageDoesNotWaitAfterCancellation(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot remove a draft that is still open")
	}
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	blockUntilTheTestEnds := func(io.Writer) error {
		cancel()
		<-t.Context().Done()
		return nil
	}

	_, err := output.Stage(ctx, []output.File{{Path: "report.html", Write: blockUntilTheTestEnds}})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, list(t, "."))
}
