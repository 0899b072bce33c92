package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// Errors are ignored in this file, because a leftover draft is no reason to stop a run.

const (
	// abandonedAfter protects the drafts of another run that is still working.
	abandonedAfter = 10 * time.Minute
	// SplitPrefix starts the name of a by-LABEL folder, which has one folder for each value.
	SplitPrefix = "by-"
)

func removeAbandonedDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// draftFolders returns the folders where a run that wrote to dir may have left
// drafts. The depth is fixed, because dir may be the top of a large tree.
func draftFolders(dir string) []string {
	outputFolders := []string{dir}
	for _, labelFolder := range subfolders(dir, SplitPrefix) {
		outputFolders = append(outputFolders, subfolders(labelFolder, "")...)
	}
	var folders []string
	for _, folder := range outputFolders {
		folders = append(folders, folder)
		folders = append(folders, linkTargetFolders(folder)...)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// subfolders returns the real paths of the folders in dir whose names start with the prefix.
func subfolders(dir, prefix string) []string {
	var folders []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		target, err := files.FollowLinks(filepath.Join(dir, entry.Name()))
		if err == nil && isFolder(target) {
			folders = append(folders, target)
		}
	}
	return folders
}

// linkTargetFolders returns the folder of each file that a link in dir leads to.
func linkTargetFolders(dir string) []string {
	var folders []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type() != fs.ModeSymlink {
			continue
		}
		target, err := files.FollowLinks(filepath.Join(dir, entry.Name()))
		if err == nil && !isFolder(target) {
			folders = append(folders, filepath.Dir(target))
		}
	}
	return folders
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
