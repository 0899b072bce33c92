package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Errors from changing an owner or a mode are ignored in this file, because
// some shared drives have neither.

const createFlags = os.O_WRONLY | os.O_CREATE | os.O_EXCL

// Create creates a new file, with the mode that the umask allows. If the path
// exists, the error matches [fs.ErrExist].
//
// When root creates a file in another user's folder, the file gets the folder's
// owner and group. Otherwise that user could not write to it later.
func Create(path string) (*os.File, error) {
	file, err := os.OpenFile(path, createFlags, 0o666)
	if err != nil {
		return nil, err
	}
	if owner, ok := inheritedOwner(path); ok {
		_ = file.Chown(owner.user, owner.group)
	}
	return file, nil
}

// CreateLike creates a new file with the mode, owner and group of the original,
// as far as the current user may set them. At no moment can more people read it
// than can read the original.
func CreateLike(path string, original fs.FileInfo) (*os.File, error) {
	// The file is private until it has its group.
	file, err := os.OpenFile(path, createFlags, original.Mode()&0o600)
	if err != nil {
		return nil, err
	}
	mode := original.Mode().Perm()
	owner, ok := ownerOf(original)
	if !ok {
		_ = file.Chmod(mode)
		return file, nil
	}
	// The group is set on its own, because only root may change the user.
	if err := file.Chown(unchanged, owner.group); err != nil {
		mode = modeForAnotherGroup(mode)
	}
	_ = file.Chmod(mode)
	_ = file.Chown(owner.user, unchanged)
	return file, nil
}

// modeForAnotherGroup leaves the group and others only the rights that both
// had, so that nobody gains a right when the file's group changes.
func modeForAnotherGroup(mode fs.FileMode) fs.FileMode {
	group := (mode >> 3) & 0o7
	others := mode & 0o7
	common := group & others
	return (mode & 0o700) | (common << 3) | common
}

// MkdirAll is like [os.MkdirAll], but each new folder gets its owner as in [Create].
func MkdirAll(dir string) error {
	dir = filepath.Clean(dir)
	parent := filepath.Dir(dir)
	_, err := os.Lstat(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew && parent != dir {
		if err := MkdirAll(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if owner, ok := inheritedOwner(dir); ok && isNew {
		_ = os.Lchown(dir, owner.user, owner.group)
	}
	return nil
}
