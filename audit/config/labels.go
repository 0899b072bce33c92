package config

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Labels are a site's labels by lower-case name. A label has several values
// where the site is listed more than once and the entries disagree.
type Labels map[string][]string

// Get returns the label's values as one text.
func (l Labels) Get(name string) string { return strings.Join(l[name], "; ") }

// Has reports whether the label has the value, in any letter case.
func (l Labels) Has(name, value string) bool {
	return slices.ContainsFunc(l[name], func(v string) bool { return strings.EqualFold(v, value) })
}

// Match reports whether, for each of the wanted labels, one value is present.
func (l Labels) Match(wanted Labels) bool {
	for name, values := range wanted {
		if !slices.ContainsFunc(values, func(value string) bool { return l.Has(name, value) }) {
			return false
		}
	}
	return true
}

// Add gives the label one more value, unless it has it.
func (l *Labels) Add(name, value string) {
	if *l == nil {
		*l = Labels{}
	}
	if name, value = words.Visible(name), words.Visible(value); !l.Has(name, value) {
		(*l)[name] = append((*l)[name], value)
	}
}

// AddPair adds a label written as NAME=VALUE.
func (l *Labels) AddPair(pair string) error {
	name, value, _ := strings.Cut(pair, "=")
	if name, value = words.Tidy(name), words.Tidy(value); name == "" || value == "" {
		return fmt.Errorf("%s is not a label and its value; write NAME=VALUE, as in client=Acme", words.Quote(pair))
	}
	l.Add(strings.ToLower(name), value)
	return nil
}

// MarshalJSON writes each label as one text.
func (l Labels) MarshalJSON() ([]byte, error) {
	flat := make(map[string]string, len(l))
	for name := range l {
		flat[name] = l.Get(name)
	}
	return json.Marshal(flat)
}

// labels reads a mapping of labels, or NAME=VALUE pairs.
func (r *reader) labels(node *yaml.Node) (labels Labels) {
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
