package github

import (
	"os"
	"path/filepath"
)

// pathInRepository returns a file's path as GitHub knows it, whatever the working
// directory. It is empty for what is not a file of the repository, such as standard input.
func pathInRepository(name string) string {
	file := realPath(name)
	if file == "" {
		return ""
	}
	path, err := filepath.Rel(repositoryOf(file), file)
	if err != nil || !filepath.IsLocal(path) {
		return ""
	}
	return filepath.ToSlash(path)
}

// repositoryOf returns the top folder of the checkout. One that was downloaded without Git has no .git.
func repositoryOf(file string) string {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		return realPath(workspace)
	}
	return realPath(".")
}

// realPath returns the absolute path without symbolic links, or "" if nothing has this name.
func realPath(name string) string {
	if name == "" {
		return ""
	}
	absolute, err := filepath.Abs(name)
	if err != nil {
		return ""
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return ""
	}
	return resolved
}
