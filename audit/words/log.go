package words

import (
	"regexp"
	"strings"
)

// A CI runner takes commands from what a job prints. GitHub's runner looks for "::" at the start
// of a line, after any white space, and for "##[" anywhere. Azure's looks for "##vso[".
var (
	leadingColons = regexp.MustCompile(`(?m)^([\s\pZ]*)::`)
	commandMarks  = strings.NewReplacer("##[", `##\x5B`, "##vso[", `##vso\x5B`)
)

// ForLog escapes what a CI runner would take for a command. The text must start at the start of a line.
func ForLog(text string) string {
	if strings.Contains(text, "::") {
		text = leadingColons.ReplaceAllString(text, `$1\x3A:`)
	}
	if strings.Contains(text, "##") {
		text = commandMarks.Replace(text)
	}
	return text
}
