package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Split returns a workbook and a page for each value of the label, fit for
// outsiders.
func Split(r *audit.Report, dir, label string) (files []File) {
	groups, _ := r.GroupBy(label)
	for _, group := range groups {
		part := r.Extract(group.Sites, config.Labels{label: {group.Value}})
		files = append(files, Files(part, filepath.Join(dir, "by-"+safeName(label), safeName(group.Value)), Workbook, Page)...)
	}
	return files
}

// Stale returns the folders beside those of a split that it does not write to.
func Stale(split []File) (folders []string) {
	current := map[string]bool{}
	for _, file := range split {
		current[strings.ToLower(filepath.Dir(file.Path))] = true
	}
	if len(split) == 0 {
		return nil
	}
	parent := filepath.Dir(filepath.Dir(split[0].Path))
	entries, _ := os.ReadDir(parent) // there is none before the first run
	for _, entry := range entries {
		if folder := filepath.Join(parent, entry.Name()); entry.IsDir() && !current[strings.ToLower(folder)] {
			folders = append(folders, folder)
		}
	}
	return folders
}

var (
	unsafeRun     = regexp.MustCompile(`[^\p{L}\p{N} _&+,'()-]+`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// safeName returns a folder name that works on every system. One that had to be
// changed gets a digest of the value, so that two clients never share a folder.
func safeName(value string) string {
	const longest = 80
	name := strings.Trim(unsafeRun.ReplaceAllString(words.Clip(norm.NFC.String(value), longest), "-"), " -")
	if name == value && !windowsDevice.MatchString(name) {
		return name
	}
	return fmt.Sprintf("%s~%.4x", cmp.Or(name, "unnamed"), sha256.Sum256([]byte(strings.ToLower(value))))
}
