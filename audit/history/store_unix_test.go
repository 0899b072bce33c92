//go:build unix

package history_test

import (
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/history"
)

func TestANewHistoryFollowsTheUmask(t *testing.T) {
	for umask, mode := range map[int]fs.FileMode{0o002: 0o664, 0o022: 0o644, 0o077: 0o600} {
		path := newPath(t)
		original := syscall.Umask(umask)
		store, err := history.Open(path)
		syscall.Umask(original)
		require.NoError(t, err)
		require.NoError(t, store.Commit())
		store.Close()

		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode().Perm(), "umask %03o", umask)
	}
}
