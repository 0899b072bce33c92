package files

import (
	"os"
	"path/filepath"
)

const (
	rootUser  = 0
	unchanged = -1 // tells Chown to keep the user or the group
)

// ownership is the numeric user and group of a file.
type ownership struct {
	user  int
	group int
}

func runningAsRoot() bool { return os.Geteuid() == rootUser }

// inheritedOwner returns the owner of the path's folder, if we are root and
// the folder belongs to another user.
func inheritedOwner(path string) (ownership, bool) {
	if !runningAsRoot() {
		return ownership{}, false
	}
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return ownership{}, false
	}
	owner, ok := ownerOf(folder)
	return owner, ok && owner.user != rootUser
}
