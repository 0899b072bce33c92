package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

// TestRealFiles audits each corpus, and compares the outcome with its record in
// testdata/corpus. A record holds counts and digests, and no text of the files.
func TestRealFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it audits thousands of sites")
	}
	for _, corpus := range []string{"corpus", "corpus-2025"} {
		t.Run(corpus, func(t *testing.T) {
			w := newWorkspace(t, map[string]string{
				"robotsaudit.yaml": "sites: {from: sites.txt, policy: production}\nexpect: {blocked: /private}",
			})
			files := robotstest.Files(t, corpus+".tar.gz")
			var list strings.Builder
			for _, host := range slices.Sorted(maps.Keys(files)) {
				w.write("web/"+strings.ToLower(host)+"/robots.txt", files[host])
				list.WriteString("http://" + host + "\n")
			}
			w.write("sites.txt", list.String())

			terminal := w.mustExit(1, "run --format json,markdown --no-history")
			got := describeAudit(t, w.read("reports/report.json")) +
				digestLine("terminal", terminal) +
				digestLine("markdown", times.ReplaceAllString(w.read("reports/report.md"), "DATE"))
			path := "../../testdata/corpus/" + corpus + ".txt"
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(want), got)
		})
	}
}

// describeAudit counts each check's outcomes, and digests the IDs and what the results say.
func describeAudit(t *testing.T, reportJSON string) string {
	t.Helper()
	var report struct {
		Sites []struct {
			Site, Status string
			Access       []string
			Results      []struct {
				ID, Check, Status, Severity, Message, Expected, Found, Fix string
				Evidence                                                   []map[string]any
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(reportJSON), &report))
	counts := map[string]int{}
	var ids []string
	for _, site := range report.Sites {
		for _, r := range site.Results {
			counts[r.Check+" "+r.Status+" "+r.Severity]++
			ids = append(ids, r.ID)
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%5d  sites\n", len(report.Sites))
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&out, "%5d  %s\n", counts[outcome], outcome)
	}
	return out.String() + digestLine("IDs", fmt.Sprint(ids)) + digestLine("results", fmt.Sprint(report))
}

func digestLine(name, content string) string {
	return fmt.Sprintf("%.8x  %s\n", sha256.Sum256([]byte(content)), name)
}
