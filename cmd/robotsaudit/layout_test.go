package main

import (
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/robotsaudit/robotsaudit/"

// dependencies returns all that each package of the module imports, directly or not.
func dependencies(t *testing.T) map[string][]string {
	t.Helper()
	const format = `{{.ImportPath}} {{join .Deps " "}}`
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, module+"...").Output()
	require.NoError(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(listing), module, "")) {
		fields := strings.Fields(line)
		all[fields[0]] = fields[1:]
	}
	return all
}

// TestImportsFollowTheLayout keeps the rules that docs/architecture.md states.
func TestImportsFollowTheLayout(t *testing.T) {
	rules := []struct{ packages, mustNotReach string }{
		{`^robots(/crawlers)?$`, `^(audit|report|cmd|net/http|[^/]*\.)`},
		{`^audit`, `^(report|cmd)`},
		{`^report`, `^(cmd|audit$|audit/(fetch|config|history))`},
		{`^audit/result$`, `^audit/(check|policy|web|fetch)`},
		{`^audit/(check|policy|news)$`, `^audit/(fetch|config|sheet|history)|excelize|database/sql|yaml`},
		{`^audit$`, `^audit/(config|sheet|history)|excelize|database/sql|yaml`},
		{`^cmd/internal/pipeline$`, `cobra|pflag`},
	}
	all := dependencies(t)
	for _, rule := range rules {
		applies, isForbidden := regexp.MustCompile(rule.packages), regexp.MustCompile(rule.mustNotReach)
		require.True(t, slices.ContainsFunc(slices.Collect(maps.Keys(all)), applies.MatchString), rule.packages)
		for name, imports := range all {
			if !applies.MatchString(name) || strings.HasSuffix(name, "test") {
				continue
			}
			for _, imported := range imports {
				assert.NotRegexp(t, isForbidden, imported, "%s must not depend on it", name)
			}
		}
	}
}
