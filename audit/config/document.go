package config

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// document parses the source as one YAML document, or returns nil.
func (r *reader) document(source []byte) (root *yaml.Node) {
	source, err := io.ReadAll(files.Decode(bytes.NewReader(source)))
	if err != nil || bytes.IndexByte(source, 0) >= 0 {
		r.failAt(0, "the config is not UTF-8 text; save it as UTF-8")
		return nil
	}
	// YAML takes a no-break space for text, which would silently change the structure.
	if bytes.Contains(source, []byte("\u00A0")) {
		if line := firstLine(source, noBreakSpace, 1); line > 0 {
			r.failAt(line, "this line has a no-break space, as pasted from a web page or word processor; retype its spaces")
			return nil
		}
	}
	defer func() {
		if recover() != nil { // yaml.v3 is known to panic on some malformed input
			r.failAt(0, "the config is not valid YAML")
			root = nil
		}
	}()
	var first, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	if err = decoder.Decode(&first); err == nil {
		for err == nil && (second.Kind == 0 || isEmpty(second.Content[0])) {
			err = decoder.Decode(&second)
		}
		if err == nil {
			r.failAt(second.Line, "a second YAML document starts here and would go unchecked; remove the \"---\" line and merge the two")
			return nil
		}
	}
	if !errors.Is(err, io.EOF) {
		r.translate(err, source)
		return nil
	}
	if first.Kind == 0 || isEmpty(first.Content[0]) {
		return nil
	}
	return first.Content[0]
}

var (
	noBreakSpace = regexp.MustCompile(`^[^#"']*(^|[-:] *|  )\x{00A0}`)
	errorLine    = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

// traps turns YAML's errors into advice. YAML often names no line or an early
// one, so culprit finds the real one.
var traps = []struct {
	errors  []string
	culprit *regexp.Regexp
	advice  string
}{
	{
		[]string{"alphabetic or numeric", "unknown anchor"}, regexp.MustCompile(`^[^#]*(^\s*-\s+|:\s+|[\[,]\s*)\*([^a-zA-Z]|$)`),
		`YAML gives a leading * a special meaning; put the value in quotes, as in "*" or "*.pdf"`,
	},
	{
		[]string{"unknown anchor"}, regexp.MustCompile(`^[^#]*(^\s*-\s+|:\s+|[\[,]\s*)\*[a-zA-Z]`),
		`YAML reads a leading * as a reference to an anchor, and there is none of this name; put the value in quotes`,
	},
	{
		[]string{"expected ',' or"}, regexp.MustCompile(`^[^#]*[\[{][^"']*[?\[{]`),
		`inside [ ] or { }, a value with a ?, a bracket or ${…} in it needs quotes, as in ["/search?q="]`,
	},
	{[]string{"cannot start any token", "tab character"}, regexp.MustCompile(`^ *\t`), "this line is indented with a tab; YAML needs spaces"},
	{[]string{"max depth"}, nil, "the config is nested too deeply; no setting needs more than a few levels"},
	{[]string{"control characters"}, nil, "the config has control characters in it; save it as plain UTF-8 text"},
	{
		[]string{"expected '-' indicator", "expected key", "mapping values are not allowed", "expected ':'", "sequence entries are not allowed"}, nil,
		`the indentation is uneven at or below this line; align the items of each list and the keys of each item, and put a space after each ":" and "-"`,
	},
}

func (r *reader) translate(err error, source []byte) {
	match := errorLine.FindStringSubmatch(err.Error())
	line, message := 0, err.Error()
	if match != nil {
		line, _ = strconv.Atoi(match[1]) // 0 if YAML names none
		message = message[len(match[0]):]
	}
	for _, trap := range traps {
		if !slices.ContainsFunc(trap.errors, func(text string) bool { return strings.Contains(message, text) }) {
			continue
		}
		if trap.culprit == nil {
			r.failAt(line, trap.advice)
			return
		}
		if at := firstLine(source, trap.culprit, line); at > 0 {
			r.failAt(at, trap.advice)
			return
		}
	}
	r.failAt(line, "this is not valid YAML ("+message+"); check the quotes and brackets from here on")
}

// firstLine returns the number of the first matching line from a line on, or 0.
func firstLine(source []byte, pattern *regexp.Regexp, from int) int {
	number := 0
	for line := range bytes.Lines(source) {
		if number++; number >= from && pattern.Match(bytes.TrimRight(line, "\r\n")) {
			return number
		}
	}
	return 0
}
