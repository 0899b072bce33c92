package repair_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/robots"
)

func TestDiffShowsOnlyWhatChanged(t *testing.T) {
	revision := repair.Apply("1\n2\n3\n4\n5\n6\n7\n8", []repair.Edit{
		{Line: 1, Add: []string{"a"}},
		{Line: 3, Remove: true},
		{Line: 8, Add: []string{"b"}},
	})
	assert.Equal(t, `--- f
+++ f
@@ -1,4 +1,4 @@
 1
+a
 2
-3
 4
@@ -7,2 +7,3 @@
 7
-8
\ No newline at end of file
+8
+b
\ No newline at end of file
`, revision.Diff("f", 1))
	assert.Empty(t, repair.Apply("1\n2", nil).Diff("f", 1))
}

func TestThePatchProgramAppliesEveryDiff(t *testing.T) {
	dir := t.TempDir()
	var diffs strings.Builder
	want := map[string]string{}
	for seed := range 500 {
		revision := rapid.Custom(drawRevision).Example(seed)
		name := fmt.Sprint(seed)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(revision.Before), 0o600))
		diffs.WriteString(revision.Diff(name, seed%(repair.UsualContext+1)))
		want[name] = revision.After
	}
	audittest.RunPatch(t, dir, diffs.String())
	for name, after := range want {
		got, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		require.Equal(t, after, string(got), "seed %s", name)
	}
}

// drawRevision edits a text with any mixture of line ends, or replaces it whole.
func drawRevision(t *rapid.T) repair.Revision {
	parts := rapid.SampledFrom([]string{"a", "b", "\n", "\n", "\n", "\r\n", "\r", "\xFF", "\uFEFF", "-- a", "\\"})
	text := strings.Join(rapid.SliceOfN(parts, 0, 60).Draw(t, "text"), "")
	if rapid.IntRange(0, 9).Draw(t, "kind") == 9 {
		return repair.Revision{Before: text, After: "new\n"}
	}
	lineCount := len(slices.Collect(robots.Lines(text)))
	edits := make([]repair.Edit, rapid.IntRange(1, 4).Draw(t, "edits"))
	for i := range edits {
		edits[i] = repair.Edit{
			Line:   rapid.IntRange(0, lineCount).Draw(t, "line"),
			Remove: rapid.Bool().Draw(t, "remove"),
			Add:    rapid.SliceOfN(rapid.SampledFrom([]string{"a", "new"}), 0, 2).Draw(t, "add"),
		}
	}
	return repair.Apply(text, edits)
}
