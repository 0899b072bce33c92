package result

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Labels are a site's labels by lower-case name. A label has several values
// where the site is listed more than once and the entries disagree.
type Labels map[string][]string

// The labels that say whose site it is, and who looks after it.
const (
	ClientLabel = "client"
	OwnerLabel  = "owner"
)

// GroupingLabels are the usual names of columns that sort sites into groups, the most usual first.
var GroupingLabels = []string{
	ClientLabel, OwnerLabel, "team", "department", "brand", "region", "environment", "cms",
	"clients", "client name", "customer", "company", "organisation", "organization", "owners", "dept", "division",
	"faculty", "school", "college", "unit", "business unit", "group", "project", "product", "country", "market",
	"language", "env", "platform", "tier", "category", "客户", "部门", "团队", "负责人",
}

// Text returns the label's values as one text.
func (l Labels) Text(name string) string { return strings.Join(l[name], "; ") }

// JSON returns the labels as the history stores them. It is empty if there are none.
func (l Labels) JSON() string {
	if len(l) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(l) // a map of strings always can be
	return string(encoded)
}

// LabelsFromJSON reads what [Labels.JSON] has written.
func LabelsFromJSON(text string) Labels {
	var labels Labels
	_ = json.Unmarshal([]byte(text), &labels) // it is empty for no labels
	return labels
}

// Has reports whether the label has the value, in any letter case.
func (l Labels) Has(name, value string) bool {
	return slices.ContainsFunc(l[name], func(own string) bool { return strings.EqualFold(own, value) })
}

// Match reports whether, for each of the wanted labels, one of its values is present.
func (l Labels) Match(wanted Labels) bool {
	for name, values := range wanted {
		if !slices.ContainsFunc(values, func(value string) bool { return l.Has(name, value) }) {
			return false
		}
	}
	return true
}

// Add gives the label one more value, unless it has that value. Owners may be listed
// with semicolons, as in [Labels.Text].
func (l *Labels) Add(name, value string) {
	if name != OwnerLabel || !strings.Contains(value, ";") {
		l.add(name, value)
		return
	}
	for owner := range strings.SplitSeq(value, ";") {
		owner = strings.TrimSpace(owner)
		if owner != "" {
			l.add(name, owner)
		}
	}
}

func (l *Labels) add(name, value string) {
	if *l == nil {
		*l = Labels{}
	}
	name = words.Visible(name)
	// An accent can be saved as part of its letter or after it, and both must pick the same sites.
	value = norm.NFC.String(words.Visible(value))
	if !l.Has(name, value) {
		// A clone of the map shares its lists, so their spare capacity must not be used.
		(*l)[name] = append(slices.Clip((*l)[name]), value)
	}
}

// AddPair adds a label that is written as NAME=VALUE.
func (l *Labels) AddPair(pair string) error {
	name, value, _ := strings.Cut(pair, "=")
	name = words.Tidy(name)
	value = words.Tidy(value)
	if name == "" || value == "" {
		return fmt.Errorf("%s is not a label and its value; write NAME=VALUE, as in client=Acme", words.Quote(pair))
	}
	l.Add(strings.ToLower(name), value)
	return nil
}
