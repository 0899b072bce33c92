package audittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// RunPatch gives a diff to the patch program in a folder, and requires that each hunk fits
// exactly where it says. It skips the test if there is no such program.
func RunPatch(tb testing.TB, dir, diff string, args ...string) {
	tb.Helper()
	printed := runPatch(tb, dir, diff, args...)
	require.NotContains(tb, printed, "Hunk", "a hunk needed an offset or fuzz")
}

// Patched returns a robots.txt after the command that the docs give for a patch. An empty text stands for
// no file. Unlike [RunPatch], it lets hunks move, because the text need not be the one that was served.
func Patched(tb testing.TB, text, diff string) string {
	tb.Helper()
	dir := tb.TempDir()
	path := filepath.Join(dir, "robots.txt")
	if text != "" {
		require.NoError(tb, os.WriteFile(path, []byte(text), 0o600))
	}
	require.NoError(tb, os.WriteFile(filepath.Join(dir, "robots.patch"), []byte(diff), 0o600))
	runPatch(tb, dir, "", "robots.txt", "robots.patch")
	patched, err := os.ReadFile(path)
	require.NoError(tb, err)
	return string(patched)
}

func runPatch(tb testing.TB, dir, input string, args ...string) string {
	tb.Helper()
	if _, err := exec.LookPath("patch"); err != nil {
		tb.Skip("it needs the patch program on PATH")
	}
	cmd := exec.CommandContext(tb.Context(), "patch", args...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(input)
	printed, err := cmd.CombinedOutput()
	require.NoError(tb, err, "%s", printed)
	return string(printed)
}
