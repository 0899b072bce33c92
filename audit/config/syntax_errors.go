package config

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// commonMistakes turns the YAML parser's errors into advice.
var commonMistakes = []struct {
	errorTexts []string
	// line finds the line at fault, because the parser often names none or an earlier one.
	line   *regexp.Regexp
	advice string
}{
	{
		errorTexts: []string{"alphabetic or numeric", "unknown anchor"},
		line:       regexp.MustCompile(`^[^#]*(^\s*-\s+|:\s+|[\[,]\s*)\*([^a-zA-Z]|$)`),
		advice:     `YAML gives a leading * a special meaning; put the value in quotes, as in "*" or "*.pdf"`,
	},
	{
		errorTexts: []string{"unknown anchor"},
		line:       regexp.MustCompile(`^[^#]*(^\s*-\s+|:\s+|[\[,]\s*)\*[a-zA-Z]`),
		advice: "YAML reads a leading * as a reference to an anchor, and there is none of this name; " +
			"put the value in quotes",
	},
	{
		// The parser's own message has the name in it, which may be a part of a password.
		errorTexts: []string{"unknown anchor"},
		advice:     "YAML reads a * in a value as a reference to an anchor; put the value in quotes",
	},
	{
		errorTexts: []string{"expected ',' or"},
		line:       regexp.MustCompile(`^[^#]*[\[{][^"']*[?\[{]`),
		advice:     `inside [ ] or { }, a value with a ?, a bracket or ${…} in it needs quotes, as in ["/search?q="]`,
	},
	{
		errorTexts: []string{"cannot start any token", "tab character"},
		line:       regexp.MustCompile(`^ *\t`),
		advice:     "this line is indented with a tab; YAML needs spaces",
	},
	{
		errorTexts: []string{"max depth"},
		advice:     "the config is nested too deeply; no setting needs more than a few levels",
	},
	{
		errorTexts: []string{"control characters"},
		advice:     "the config has control characters in it; save it as plain UTF-8 text",
	},
	{
		errorTexts: []string{
			"expected '-' indicator", "expected key", "expected ':'",
			"mapping values are not allowed", "sequence entries are not allowed",
		},
		advice: "the indentation is uneven at or below this line; " +
			`align the items of each list and the keys of each item, and put a space after each ":" and "-"`,
	},
}

var errorPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// explainSyntaxError returns the line of a YAML error, or 0, and a message in plain words.
func explainSyntaxError(err error, source []byte) (line int, message string) {
	message = err.Error()
	if prefix := errorPrefix.FindStringSubmatch(message); prefix != nil {
		line, _ = strconv.Atoi(prefix[1]) // 0 if the parser names no line
		message = strings.TrimPrefix(message, prefix[0])
	}
	inMessage := func(text string) bool { return strings.Contains(message, text) }
	for _, mistake := range commonMistakes {
		if !slices.ContainsFunc(mistake.errorTexts, inMessage) {
			continue
		}
		if mistake.line == nil {
			return line, mistake.advice
		}
		if found := firstMatchingLine(source, mistake.line, line); found > 0 {
			return found, mistake.advice
		}
	}
	return line, "this is not valid YAML (" + message + "); check the quotes and brackets from here on"
}
