//go:build unix

package files

import (
	"io/fs"
	"syscall"
)

func ownerOf(info fs.FileInfo) (ownership, bool) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return ownership{}, false
	}
	return ownership{user: int(stat.Uid), group: int(stat.Gid)}, true
}
