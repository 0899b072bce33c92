package config

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// text returns a single value. It is empty only if absent or after an error.
func (r *reader) text(node *yaml.Node) string { return words.Tidy(r.verbatim(node)) }

// verbatim is text that keeps its spaces. Its errors do not repeat the value.
func (r *reader) verbatim(node *yaml.Node) string {
	switch {
	case node == nil:
	case node.Kind != yaml.ScalarNode:
		r.fail(node, "a single value belongs here, not a list or \"key: value\" lines; check the indentation")
	case node.Tag == "!!null" || words.Tidy(node.Value) == "":
		r.fail(node, "this value is empty; fill it in or remove its key")
	case node.Style == 0 && strings.IndexAny(node.Value, "“”‘’„«") == 0:
		r.fail(node, "this value is in curly quotes, which YAML takes as part of it; retype them as straight ones (\")")
	default:
		return node.Value
	}
	return ""
}

// oneOf returns the value in lower case if it is among the known ones, or "".
func (r *reader) oneOf(node *yaml.Node, what string, known []string) string {
	text := strings.ToLower(r.text(node))
	if text != "" && !slices.Contains(known, text) {
		r.fail(node, "%s is not a known %s; %s", words.Quote(node.Value), what, words.Suggest(text, known))
		return ""
	}
	return text
}

// severity reads a severity of at least lowest. It is Error if absent.
func (r *reader) severity(node *yaml.Node, lowest lint.Severity) lint.Severity {
	var known []string
	for s := lint.Error; s >= lowest; s-- {
		known = append(known, s.String())
	}
	severity := lint.Error
	_ = severity.UnmarshalText([]byte(r.oneOf(node, "severity", known))) // oneOf has reported any mistake
	return severity
}

func (r *reader) flag(node *yaml.Node) bool {
	return slices.Contains([]string{"true", "yes"}, r.oneOf(node, "answer", []string{"true", "false", "yes", "no"}))
}

// number sets *n if the value is present.
func (r *reader) number(node *yaml.Node, n *int, lowest, highest int) {
	if text := r.text(node); text != "" {
		var err error
		if *n, err = strconv.Atoi(text); err != nil || *n < lowest || *n > highest {
			r.fail(node, "%s is not a whole number from %d to %s", words.Quote(text), lowest, words.Number(highest))
		}
	}
}

var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "2006-1-2 15:04:05", time.RFC3339, "2006年1月2日",
	"2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2, 2006", "Jan 2, 2006", "January 2 2006", "Jan 2 2006",
	"2/1/2006", "1/2/2006", "2.1.2006", "1.2.2006", "2-1-2006", "1-2-2006",
}

// date takes any usual spelling that has one meaning: 31/03/2027, but not 03/04/2027.
func (r *reader) date(node *yaml.Node) time.Time {
	text := r.text(node)
	var readings []time.Time
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			readings = append(readings, time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, time.Local))
		}
	}
	if readings = slices.CompactFunc(readings, time.Time.Equal); len(readings) == 1 {
		return readings[0]
	}
	if text != "" {
		r.fail(node, "%s is not a date that can be read only one way; write year-month-day, as in 2027-03-31", words.Quote(text))
	}
	return time.Time{}
}

var variable = regexp.MustCompile(`\$\{([^}]*)\}`)

// secret reads a value in which ${NAME} is an environment variable. It also
// returns every text that must not appear in a report.
func (r *reader) secret(node *yaml.Node) (value string, parts []string) {
	value = variable.ReplaceAllStringFunc(r.verbatim(node), func(reference string) string {
		name := variable.FindStringSubmatch(reference)[1]
		content := strings.TrimRight(os.Getenv(name), "\r\n")
		if content == "" {
			r.fail(node, "the environment variable %s is not set, or is empty; set it where robotsaudit runs", name)
		}
		parts = append(parts, content)
		return content
	})
	if slices.Contains(parts, "") {
		return "", nil
	}
	return value, append(parts, value)
}
