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

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// ClientFiles returns a workbook and a page for each value of the label. They hold nothing internal.
func ClientFiles(report *result.Report, dir, label string) []output.File {
	var files []output.File
	for _, client := range view.SplitBy(report, label) {
		folder := filepath.Join(dir, output.SplitPrefix+safeName(label), safeName(client.Client))
		files = append(files, Files(client, folder, DefaultFormats)...)
	}
	return files
}

// StaleFolders returns the folders that earlier runs made beside those of the client files.
func StaleFolders(clientFiles []output.File) []string {
	if len(clientFiles) == 0 {
		return nil
	}
	current := map[string]bool{}
	for _, file := range clientFiles {
		current[strings.ToLower(filepath.Dir(file.Path))] = true
	}
	parent := filepath.Dir(filepath.Dir(clientFiles[0].Path))
	entries, _ := os.ReadDir(parent) // there is none before the first run
	var stale []string
	for _, entry := range entries {
		folder := filepath.Join(parent, entry.Name())
		if entry.IsDir() && !current[strings.ToLower(folder)] {
			stale = append(stale, folder)
		}
	}
	return stale
}

const maxFolderName = 80

var (
	unsafeCharacters = regexp.MustCompile(`[^\p{L}\p{N} _&+,'()-]+`)
	windowsDevice    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// safeName returns a folder name that works on every system. A name that had to be
// changed gets a digest of the value, so that two clients never share a folder.
func safeName(value string) string {
	name := words.Clip(norm.NFC.String(value), maxFolderName)
	name = unsafeCharacters.ReplaceAllString(name, "-")
	name = strings.Trim(name, " -")
	if name == value && !windowsDevice.MatchString(name) {
		return name
	}
	digest := sha256.Sum256([]byte(strings.ToLower(value)))
	return fmt.Sprintf("%s~%x", cmp.Or(name, "unnamed"), digest[:4])
}
