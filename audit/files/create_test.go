//go:build unix

package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// The tests of report/output cover CreateLike, MkdirAll and FollowLinks.

func create(t *testing.T, path string) fs.FileInfo {
	t.Helper()
	file, err := files.Create(path)
	require.NoError(t, err)
	defer file.Close()
	info, err := file.Stat()
	require.NoError(t, err)
	return info
}

func TestCreateFollowsTheUmask(t *testing.T) {
	previous := syscall.Umask(0o007)
	defer syscall.Umask(previous)
	info := create(t, filepath.Join(t.TempDir(), "history.db"))
	assert.Equal(t, fs.FileMode(0o660), info.Mode())
}

func TestCreateRefusesAnExistingFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history.db")
	create(t, path)
	_, err := files.Create(path)
	assert.ErrorIs(t, err, fs.ErrExist)
}

func TestCreateAsRootUsesTheOwnerOfTheFolder(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give files to other users")
	}
	const (
		user  = 61001
		group = 62001
	)
	dir := t.TempDir()
	require.NoError(t, os.Chown(dir, user, group))
	stat := create(t, filepath.Join(dir, "history.db")).Sys().(*syscall.Stat_t)
	assert.EqualValues(t, user, stat.Uid)
	assert.EqualValues(t, group, stat.Gid)
}
