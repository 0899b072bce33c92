package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/robots"
)

// robotsFilesIn returns the paths of the robots files under dir, relative to it. It leaves out
// hidden folders, node_modules and the folder other, which may be a checkout inside this one.
func robotsFilesIn(dir, other string) ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		full := filepath.Join(dir, path)
		if err != nil {
			return errUnreadable(full, err)
		}
		if entry.IsDir() {
			isForeign := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" ||
				files.AreSame(full, other)
			if isForeign && path != "." {
				return fs.SkipDir
			}
			return nil
		}
		isRobots, err := isRobotsFile(full)
		if err != nil {
			return errUnreadable(full, err)
		}
		if isRobots {
			paths = append(paths, filepath.FromSlash(path))
		}
		return nil
	})
	return paths, err
}

func errUnreadable(path string, err error) error {
	return fmt.Errorf("nothing was compared, because %s cannot be read: %w", path, files.Plain(err))
}

// isRobotsFile goes by the content too, because teams name these files after their sites.
func isRobotsFile(path string) (bool, error) {
	name := strings.ToLower(filepath.Base(path))
	isText := strings.HasSuffix(name, ".txt")
	switch {
	case !isRegularFile(path):
		return false, nil
	case strings.HasPrefix(name, "robots.") || isText && strings.Contains(name, "robots"):
		return true, nil
	}
	start, err := readStart(path)
	if err != nil {
		return false, err
	}
	for line := range robots.Lines(start) {
		if line.Kind.Directive() != "" && !line.NoColon {
			return true, nil
		}
		// Any other file must start with a directive, or a README that quotes one would count.
		if line.Kind != robots.Blank && !isText {
			break
		}
	}
	return false, nil
}

func readStart(path string) (string, error) {
	const size = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, size))
	return string(start), err
}

// isRegularFile follows a symbolic link.
func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
