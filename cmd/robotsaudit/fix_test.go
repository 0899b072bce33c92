package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFixNoticesThatTheShellEmptiedItsInput(t *testing.T) {
	w := newWorkspace(t, nil)
	emptied, err := os.Create(w.path("r.txt"))
	require.NoError(t, err)
	defer emptied.Close()
	var stderr strings.Builder
	cmd := w.command("robotsaudit", "fix", "r.txt", "--blocked", "/private")
	cmd.Stdout = emptied
	cmd.Stderr = &stderr

	require.Error(t, cmd.Run())
	assert.Equal(t, int(exitToolError), cmd.ProcessState.ExitCode())
	assert.Contains(t, stderr.String(), "restore the file, and use --write or --output")
	assert.Empty(t, w.read("r.txt"))
}

func TestTheCommandInTheAdviceWorksAsPrinted(t *testing.T) {
	const latin1 = "User-agent: *\nDisallow: /caf\xE9"
	advised := regexp.MustCompile(`run: (robotsaudit fix .*robots-fixed.txt)`)
	for _, line := range []string{
		"check example.com --blocked /*.pdf$ --agent all",
		"check it's.txt --blocked /*.pdf$",
		"check example.com --robots-file it's.txt --blocked /*.pdf$",
		"run team/audit.yaml --format markdown --out reports",
	} {
		w := newWorkspace(t, map[string]string{
			"web/example.com/robots.txt": latin1,
			"it's.txt":                   latin1,
			"team/audit.yaml":            "sites: example.com\nexpect: {blocked: /*.pdf$}",
		})
		printed := w.mustExit(1, line)
		if strings.HasPrefix(line, "run") {
			printed = w.read("reports/report.md")
		}
		match := advised.FindStringSubmatch(printed)
		require.NotNil(t, match, printed)

		output, err := w.command("sh", "-c", match[1]).CombinedOutput()
		require.NoError(t, err, "%s\n%s", match[1], output)
		assert.Equal(t, latin1+"\nDisallow: /*.pdf$", w.read("robots-fixed.txt"))
	}
}
