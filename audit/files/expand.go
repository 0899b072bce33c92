package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrNoMatch means that a path or pattern names no file.
var ErrNoMatch = errors.New("was not found; check its path")

// Expand returns the files that the paths or patterns name, each once. Its error starts with the one that names none.
func Expand(patterns []string) ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, pattern := range patterns {
		matches := matchesOf(pattern)
		if matches == nil {
			return nil, fmt.Errorf("%s %w", pattern, ErrNoMatch)
		}
		for _, path := range matches {
			if identity := identityOf(path); !seen[identity] {
				seen[identity] = true
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

// matchesOf prefers a file of that very name, which may have brackets in it.
func matchesOf(pattern string) []string {
	if _, err := os.Stat(pattern); err == nil || errors.Is(err, os.ErrPermission) {
		return []string{pattern}
	}
	matches, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
	return matches
}

// identityOf is the same for a file and for a link to it, as from access.log to today's log.
func identityOf(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
