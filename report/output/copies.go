package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// backUpIfEdited returns the path of the dated copy, or "" if none is needed.
func backUpIfEdited(file File, now time.Time) (string, error) {
	if !needsBackup(file) {
		return "", nil
	}
	backup := datedPath(file.Path, "", now)
	if err := copyFile(file.Path, backup); err != nil {
		return "", err
	}
	return backup, nil
}

func needsBackup(file File) bool {
	if file.Edited == nil {
		return false
	}
	edited, err := file.Edited(file.Path)
	if err != nil {
		// A file that cannot be checked may still contain somebody's work.
		return !errors.Is(err, fs.ErrNotExist)
	}
	return edited
}

// datedPath returns an unused path that has the prefix and the time before the extension.
func datedPath(path, prefix string, now time.Time) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "-" + prefix + now.Format("2006-01-02-150405")
	candidate := stem + extension
	for n := 2; exists(candidate); n++ {
		candidate = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return candidate
}

// DatedCopies returns the copies that were kept of a file, oldest first.
func DatedCopies(path string) []string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(filepath.Base(path), extension)
	names, _ := fs.Glob(os.DirFS(filepath.Dir(path)), stem+"-[0-9]*"+extension) // it fails only on a bad pattern
	for i, name := range names {
		names[i] = filepath.Join(filepath.Dir(path), name)
	}
	return names
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// copyFile copies a file with its mode, owner and group.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	original, err := source.Stat()
	if err != nil {
		return err
	}
	content, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	d, err := newDraft(to)
	if err != nil {
		return err
	}
	return d.replaceWith(content, original)
}

// moveFile renames a file. If that fails it copies the file, because the target
// of a link may be on another file system than the link.
func moveFile(from, to string) error {
	target, err := files.FollowLinks(to)
	if err != nil {
		return err
	}
	if err := os.Rename(from, target); err == nil {
		return nil
	}
	if err := copyFile(from, to); err != nil {
		return err
	}
	_ = os.Remove(from) // Discard tries again
	return nil
}
