package config

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// text returns a single value with its spaces tidied. It is empty only if the value is absent, or after an error.
func (r *reader) text(node *yaml.Node) string { return words.Tidy(r.verbatim(node)) }

func (r *reader) lowerText(node *yaml.Node) string { return strings.ToLower(r.text(node)) }

// verbatim is like text, but keeps the spaces. Its errors do not repeat the value, which may be a secret.
func (r *reader) verbatim(node *yaml.Node) string {
	switch {
	case node == nil:
	case node.Kind != yaml.ScalarNode:
		r.fail(node, `a single value belongs here, not a list or "key: value" lines; check the indentation`)
	case isNull(node) || words.Tidy(node.Value) == "":
		r.fail(node, "this value is empty; fill it in or remove its key")
	case node.Style == 0 && strings.IndexAny(node.Value, "“”‘’„«") == 0:
		r.fail(node, `this value is in curly quotes, which YAML takes as part of it; retype them as straight ones (")`)
	default:
		return node.Value
	}
	return ""
}

// oneOf returns the value in lower case if it is among the known ones, and otherwise "".
func (r *reader) oneOf(node *yaml.Node, what string, known []string) string {
	text := r.lowerText(node)
	if text != "" && !slices.Contains(known, text) {
		r.fail(node, "%s is not a known %s; %s", words.Quote(node.Value), what, words.Suggest(text, known))
		return ""
	}
	return text
}

// severity reads a severity of at least lowest. It is Error if absent.
func (r *reader) severity(node *yaml.Node, lowest result.Severity) result.Severity {
	var names []string
	for severity := result.Error; severity >= lowest; severity-- {
		names = append(names, severity.String())
	}
	name := r.oneOf(node, "severity", names)
	var severity result.Severity
	if err := severity.UnmarshalText([]byte(name)); err != nil {
		return result.Error
	}
	return severity
}

func (r *reader) boolean(node *yaml.Node) bool {
	answer := r.oneOf(node, "answer", []string{"true", "false", "yes", "no"})
	return answer == "true" || answer == "yes"
}

// number returns the value, or fallback if it is absent.
func (r *reader) number(node *yaml.Node, fallback, lowest, highest int) int {
	text := r.text(node)
	if text == "" {
		return fallback
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < lowest || n > highest {
		r.fail(node, "%s is not a whole number from %d to %s", words.Quote(text), lowest, words.Number(highest))
	}
	return n
}

func (r *reader) date(node *yaml.Node) time.Time {
	text := r.text(node)
	if text == "" {
		return time.Time{}
	}
	date, ok := words.ParseDate(text)
	if !ok {
		r.fail(node, "%s", words.NotADate(text))
	}
	return date
}

// labels reads a mapping of labels, or NAME=VALUE pairs.
func (r *reader) labels(node *yaml.Node) result.Labels {
	var labels result.Labels
	for _, item := range r.list(node) {
		if item.Kind == yaml.ScalarNode {
			if err := labels.AddPair(item.Value); err != nil {
				r.fail(item, "%s", err)
			}
			continue
		}
		for _, e := range r.entries(item, "labels") {
			for _, value := range r.list(e.value) {
				labels.Add(e.name, r.text(value))
			}
		}
	}
	return labels
}
