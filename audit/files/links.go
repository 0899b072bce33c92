package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks ends a loop of links.
const maxLinks = 255

// FollowLinks returns the real path that a write to path would change. Unlike
// [filepath.EvalSymlinks], it accepts a target that does not exist yet.
//
// As root, it refuses another user's link unless that user owns the target, or
// the folder of a missing target. Otherwise the user could make root write
// anywhere. The error is in plain words, and ends with the next step.
func FollowLinks(path string) (string, error) {
	var r resolver
	target, err := r.resolve(".", path)
	if err != nil {
		return "", err
	}
	if !runningAsRoot() {
		return target, nil
	}
	for _, link := range r.followed {
		if link.owner.user != rootUser && !owns(link.owner.user, target) {
			return "", fmt.Errorf(
				"the link %s belongs to another user and leads to %s, which that user does not own; "+
					"remove the link, or run as that user",
				link.path, target,
			)
		}
	}
	return target, nil
}

// resolver replaces the symbolic links in a path, and records each of them.
type resolver struct {
	followed []link
}

type link struct {
	path  string
	owner ownership
}

// resolve returns the path without links. A relative path starts at dir, which has no links.
func (r *resolver) resolve(dir, path string) (string, error) {
	volume := filepath.VolumeName(path)
	names := filepath.ToSlash(path[len(volume):])
	resolved := dir
	if strings.HasPrefix(names, "/") {
		resolved = volume + string(filepath.Separator)
	} else if volume != "" {
		resolved = volume
	}
	for name := range strings.SplitSeq(names, "/") {
		next, err := r.resolveName(resolved, name)
		if err != nil {
			return "", err
		}
		resolved = next
	}
	return resolved, nil
}

func (r *resolver) resolveName(dir, name string) (string, error) {
	path := filepath.Join(dir, name)
	info, err := os.Lstat(path)
	// A path that cannot be examined fails later, when it is written.
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return path, nil
	}
	if len(r.followed) == maxLinks {
		return "", errors.New("its links form a loop; remove one of them")
	}
	owner, _ := ownerOf(info) // only root needs it, and root exists only on Unix
	r.followed = append(r.followed, link{path: path, owner: owner})
	destination, err := os.Readlink(path)
	if err != nil {
		return "", fmt.Errorf("the link %s cannot be read: %w; remove it", path, Plain(err))
	}
	return r.resolve(dir, destination)
}

// owns reports whether the user owns the path or, if it is missing, the nearest folder above it.
func owns(user int, path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		parent := filepath.Dir(path)
		return parent != path && owns(user, parent)
	}
	owner, ok := ownerOf(info)
	return ok && owner.user == user
}
