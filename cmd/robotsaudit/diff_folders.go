package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/robots"
)

func (c *diffCommand) compareFolders(cmd *cobra.Command, oldDir, newDir string) (*view.Comparison, error) {
	paths, err := pairedPaths(oldDir, newDir)
	if err != nil {
		return nil, err
	}
	comparison := &view.Comparison{OfFolders: true}
	for _, path := range paths {
		pair, err := c.compareFiles(cmd, filepath.Join(oldDir, path), filepath.Join(newDir, path))
		if err != nil {
			return nil, err
		}
		pair.Path = filepath.ToSlash(path)
		comparison.Pairs = append(comparison.Pairs, pair)
	}
	return comparison, nil
}

// pairedPaths returns the sorted paths at which either folder has a robots file.
func pairedPaths(oldDir, newDir string) ([]string, error) {
	oldPaths, err := robotsFilesIn(oldDir, newDir)
	if err != nil {
		return nil, err
	}
	newPaths, err := robotsFilesIn(newDir, oldDir)
	if err != nil {
		return nil, err
	}
	paths := slices.Concat(oldPaths, newPaths)
	if len(paths) == 0 {
		return nil, fmt.Errorf("nothing was compared, because neither %s nor %s has a robots.txt; check both paths",
			words.Quote(oldDir), words.Quote(newDir))
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func (c *diffCommand) compareFiles(cmd *cobra.Command, oldPath, newPath string) (view.Pair, error) {
	before, err := readFolderFile(cmd, oldPath)
	if err != nil {
		return view.Pair{}, err
	}
	after, err := readFolderFile(cmd, newPath)
	if err != nil {
		return view.Pair{}, err
	}
	pair, err := c.compareVersions(cmd, before.fileVersion, after.fileVersion)
	if err != nil {
		return view.Pair{}, err
	}

	// One template must not hide what the other files do.
	unread := cmp.Or(after.unread, before.unread)
	if unread != nil && before.file.Text() != after.file.Text() {
		message := words.Capital(words.Visible(unread.Error())) + "."
		pair = view.Pair{Changes: []result.Change{{Now: result.Undecided, Message: message}}, Diff: pair.Diff}
	}
	switch {
	case before.isAbsent:
		pair.State = view.FileAdded
	case after.isAbsent:
		pair.State = view.FileRemoved
	}
	return pair, nil
}

// folderFile is what one folder has at a path. If that is nothing, its file is empty.
type folderFile struct {
	fileVersion
	isAbsent bool
	unread   *audit.UnreadError // set for source code or a template
}

func readFolderFile(cmd *cobra.Command, path string) (folderFile, error) {
	if !isRegularFile(path) {
		return folderFile{fileVersion: fileVersion{path, robots.Parse("")}, isAbsent: true}, nil
	}
	_, site, err := readTarget(cmd, config.Flags{}, path)
	unread, isUnread := errors.AsType[*audit.UnreadError](err)
	if err != nil && !isUnread {
		return folderFile{}, err
	}
	return folderFile{fileVersion: fileVersion{path, robots.Parse(site.LocalFile.Text)}, unread: unread}, nil
}
