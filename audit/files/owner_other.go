//go:build !unix

package files

import "io/fs"

// ownerOf finds no owner, because only Unix has numeric users and groups.
func ownerOf(fs.FileInfo) (ownership, bool) { return ownership{}, false }
