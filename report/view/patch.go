package view

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// PatchTitle is the heading of a site's patch.
const PatchTitle = "Patch for robots.txt"

// Patch is a unified diff in a form that is safe to show.
type Patch struct {
	// Text is the whole diff, without a line end after its last line.
	Text string
	// Warning is set if Text is not the diff byte for byte.
	Warning string
}

// ShowPatch returns the diff with Windows line ends made plain, and other control characters as escapes.
func ShowPatch(diff string) Patch {
	diff = strings.TrimSuffix(diff, "\n")
	// A tab is harmless, and a patch without it would not apply.
	parts := strings.Split(strings.ReplaceAll(diff+"\n", "\r\n", "\n"), "\t")
	for i, part := range parts {
		parts[i] = words.VisibleLines(part)
	}
	text := strings.TrimSuffix(strings.Join(parts, "\t"), "\n")

	text = words.ForLog(text)
	if text == diff {
		return Patch{Text: diff} // the copy need not stay in memory
	}
	warning := "A copy of this text will not apply, because the file has line ends or characters that " +
		`cannot be shown here. Save the patch from the web page, or run "robotsaudit fix".`
	return Patch{Text: text, Warning: warning}
}
