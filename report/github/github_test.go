package github_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/github"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// linesFor returns the output for these results on a file.
func linesFor(t *testing.T, file string, results ...result.Result) []string {
	t.Helper()
	site := result.Site{Site: "a", Status: result.Fail, Robots: result.Robots{File: file}, Results: results}
	var out strings.Builder
	require.NoError(t, github.Write(&out, view.New(&result.Report{Sites: []result.Site{site}}, nil)))
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func failure(severity result.Severity, message string, lines ...int) result.Result {
	r := result.Result{Check: "c", Title: "T", Status: result.Fail, Severity: severity, Message: message}
	for _, line := range lines {
		r.Evidence = append(r.Evidence, result.Evidence{Line: line})
	}
	return r
}

// enterCheckout makes a folder with the file "a,b/robots.txt", and works in its folder "ops".
func enterCheckout(t *testing.T) (root string) {
	t.Helper()
	root = t.TempDir()
	for _, dir := range []string{"a,b", "ops"} {
		require.NoError(t, os.Mkdir(filepath.Join(root, dir), 0o700))
	}
	require.NoError(t, os.WriteFile(filepath.Join(root, "a,b", "robots.txt"), nil, 0o600))
	t.Chdir(filepath.Join(root, "ops"))
	return root
}

func TestAnnotationsAreOnTheDecidingLinesWorstFirst(t *testing.T) {
	root := enterCheckout(t)
	require.NoError(t, os.Mkdir(filepath.Join(root, ".git"), 0o700))
	lines := linesFor(t, "../a,b/robots.txt", failure(result.Warning, "W."), failure(result.Error, "E.", 3, 3, 9))
	assert.Equal(t, []string{
		"::error file=a%2Cb/robots.txt,line=3,title=T [check%3A c] on a::a: E.",
		"::warning file=a%2Cb/robots.txt,title=T [check%3A c] on a::a: W.",
		"::error file=a%2Cb/robots.txt,line=9,title=T [check%3A c] on a::This line is part of the same problem. E.",
		"NO-GO",
	}, lines[1:])
}

func TestACheckoutWithoutGitIsTheWorkspace(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", enterCheckout(t))
	assert.Contains(t, linesFor(t, "../a,b/robots.txt", failure(result.Error, "E.", 1))[1], "file=a%2Cb/robots.txt,")
}

func TestASitesTextStartsNoCommand(t *testing.T) {
	r := failure(result.Error, "%0A\r\n::add-mask::x ##[group]", 1)
	r.Title = "/::x,line=7"
	assert.Equal(t,
		`::error title=/%3A%3Ax%2Cline=7 [check%3A c] on a::a: %250A%0D%0A\x3A:add-mask::x ##\x5Bgroup]`,
		linesFor(t, "(standard input)", r)[1])
}

func TestTheSummarySaysWhenGitHubShowsTooFew(t *testing.T) {
	var results []result.Result
	for i := range 11 {
		results = append(results, failure(result.Error, fmt.Sprint(i)))
	}
	assert.NotContains(t, linesFor(t, "", results[:10]...)[0], "shows only 10")
	assert.Contains(t, linesFor(t, "", results...)[0], "shows only 10")
}
