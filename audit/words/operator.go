package words

import (
	"regexp"
	"strings"
)

// Some advice is about the config or the commands, and so only for whoever runs
// the audit. It is marked, so that a client's report can leave it out.

// ForOperator returns sentences as a line of advice for whoever runs the audit.
func ForOperator(sentences string) string { return "In robotsaudit: " + sentences }

// OperatorHint returns a clause for whoever runs the audit, to follow a part of a message. It must have no brackets.
func OperatorHint(clause string) string { return " (in robotsaudit: " + clause + ")" }

var operatorText = regexp.MustCompile(`(?m)^In robotsaudit: .*\n?| \(in robotsaudit: [^)]*\)?`)

// ForClient returns the text without what [ForOperator] and [OperatorHint] have marked.
func ForClient(text string) string {
	if !strings.Contains(text, "n robotsaudit: ") {
		return text
	}
	return strings.TrimSpace(operatorText.ReplaceAllString(text, ""))
}
