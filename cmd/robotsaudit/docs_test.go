package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	commandLine = regexp.MustCompile(
		`(?m)^(?:#   )?robotsaudit ((?:run|report|baseline|check|test|diff|fix|history)\b[^#\n]*)`,
	)
	shellWord = regexp.MustCompile(`"[^"]*"|\S+`)
)

func TestTheCommandsInTheDocsRun(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	pages = append(pages, "../../README.md")
	for _, example := range []string{"cron.yaml", "review.yaml", "launch.yaml", "compliance.yaml"} {
		pages = append(pages, "../../configs/"+example)
	}
	ran := 0
	for _, page := range pages {
		content, err := os.ReadFile(page)
		require.NoError(t, err)
		matches := commandLine.FindAllStringSubmatch(string(content), -1)
		if matches == nil {
			continue
		}
		w := newReadersWorkspace(t)
		for _, match := range matches {
			args := shellWord.FindAllString(strings.ReplaceAll(match[1], exampleAddress, w.internet.address()), -1)
			for i := range args {
				args[i] = strings.Trim(args[i], `"`)
			}
			output, code := w.run(args...)
			assert.NotEqual(t, int(exitToolError), code, "%s: %s\n%s", page, match[1], output)
			ran++
		}
	}
	assert.Greater(t, ran, 20)
}

// exampleAddress is the new server's address in the docs.
const exampleAddress = "203.0.113.7"

// newReadersWorkspace has the files and the earlier run that the docs take for granted.
func newReadersWorkspace(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, map[string]string{
		"robotsaudit.yaml": "sites: [{site: example.com, labels: {client: Acme}}, blog.example.com, " +
			"library.example.com, {site: shop.example.com, robots_file: sites/shop/robots.txt}]",
		"sites/shop/robots.txt":          "",
		"base/sites/shop/robots.txt":     "",
		"build/robots.txt":               "",
		"Pages.csv":                      "Top pages\n/a\n",
		"web/example.com/robots.txt":     "User-agent: *\nDisallow: /private\n",
		"web/staging.example.com/_other": "HTTP/1.1 401 Unauthorized\n",
	})
	require.NoError(t, os.CopyFS(w.path("configs"), os.DirFS("../../configs")))
	launch := w.read("configs/launch.yaml")
	w.write("configs/launch.yaml", strings.ReplaceAll(launch, exampleAddress, w.internet.address()))
	w.mustExit(0, "run")
	w.write("returned.xlsx", w.read("reports/report.xlsx"))
	return w
}
