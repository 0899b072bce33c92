package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Finding IDs are the keys of users' history and notes, so they never change. Each file in
// testdata/stored/ids has a portfolio and the IDs that a release gave it. "-update" leaves them alone.
func TestReleasedFindingIDsNeverChange(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/stored/ids/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			w := newWorkspace(t, nil)
			for _, file := range archive.Files {
				w.write(file.Name, string(file.Data))
			}
			w.mustExit(0, "run --format json --split-by client --no-history --fail-on never")
			ids := listIDs(t, w.read("reports/report.json"))
			released := strings.Split(strings.TrimSpace(w.read("ids")), "\n")
			assert.Subset(t, ids, released)
		})
	}
}

// listIDs returns a line for each result: its ID, site, check and target.
func listIDs(t *testing.T, reportJSON string) (lines []string) {
	t.Helper()
	type site struct {
		Site    string
		Results []struct{ ID, Check, Target string }
	}
	var report struct {
		Sites   []site
		Notices []struct{ ID, Check, Target string }
	}
	require.NoError(t, json.Unmarshal([]byte(reportJSON), &report))
	for _, s := range append(report.Sites, site{Site: "notice", Results: report.Notices}) {
		for _, r := range s.Results {
			lines = append(lines, strings.TrimSpace(fmt.Sprintln(r.ID, s.Site, r.Check, r.Target)))
		}
	}
	return lines
}
