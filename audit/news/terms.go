package news

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Terms are parts of a policy, as text that the history stores and the next run compares. Each
// line has a name, a tab and a value. If their form changed, every run after an upgrade would tell of it.
type Terms string

func newTerms(values map[string]string) Terms {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text.WriteString(words.Visible(name) + "\t" + words.Visible(values[name]) + "\n")
	}
	return Terms(text.String())
}

func (t Terms) values() map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(string(t)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		values[name] = value
	}
	return values
}

// termChange is a term that was added, removed or changed.
type termChange struct{ verb, name, value string }

// describe returns a sentence. The place is empty, or starts with a space.
func (c termChange) describe(place string) string {
	sentence := c.name + " was " + c.verb + place
	if c.value != "" {
		sentence += ": " + c.value
	}
	return sentence + "."
}

// The verbs of a change of scope.
const (
	removed = "removed"
	changed = "changed"
	added   = "added"
)

// changesTo returns how other terms differ from these.
func (t Terms) changesTo(other Terms) []termChange {
	if t == other {
		return nil
	}
	before, after := t.values(), other.values()
	var changes []termChange
	for _, name := range slices.Sorted(maps.Keys(before)) {
		value, isKept := after[name]
		switch {
		case !isKept:
			changes = append(changes, termChange{verb: removed, name: name})
		case value != before[name]:
			changes = append(changes, termChange{verb: changed, name: name, value: value})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if _, isOld := before[name]; !isOld {
			changes = append(changes, termChange{verb: added, name: name, value: after[name]})
		}
	}
	return changes
}

// lister makes listings. Most sites have the same expectations as the one before them.
type lister struct {
	expect []*policy.Expectation
	terms  Terms
}

func (l *lister) listingOf(site *policy.Site) Listing {
	if !slices.Equal(site.Expect, l.expect) {
		l.expect = site.Expect
		l.terms = expectationTerms(site.Expect)
	}
	listing := Listing{PolicyKey: site.Key(), Expectations: l.terms}
	if site.Labels != nil {
		labels, _ := json.Marshal(site.Labels) // a map of strings always can be
		listing.Labels = string(labels)
	}
	return listing
}

func (l Listing) labels() result.Labels {
	var labels result.Labels
	_ = json.Unmarshal([]byte(l.Labels), &labels) // it is empty for no labels
	return labels
}

// routingTerms has the labels that usually decide who is told of a site.
func routingTerms(labels result.Labels) Terms {
	values := map[string]string{}
	for _, name := range []string{result.ClientLabel, result.OwnerLabel} {
		if labels[name] != nil {
			values["The "+name] = labels.Text(name)
		}
	}
	return newTerms(values)
}

// expectationTerms has a digest of all that each expectation asks.
func expectationTerms(expectations []*policy.Expectation) Terms {
	parts := map[string][]string{}
	for _, e := range expectations {
		if parts[e.Label] == nil {
			parts[e.Label] = []string{e.Severity.String(), strings.Join(crawlers.Names(e.Agents.Agents), " ")}
		}
		parts[e.Label] = append(parts[e.Label], e.Identity, contentOf(e))
	}
	values := make(map[string]string, len(parts))
	for label, texts := range parts {
		slices.Sort(texts)
		values[label] = result.NewSignature(texts...)
	}
	return newTerms(values)
}

// contentOf stands for the file that an expectation names. A fresh export has
// other numbers every week, so a list of URLs counts as changed only if its length is.
func contentOf(e *policy.Expectation) string {
	if e.List != nil {
		return fmt.Sprint(len(e.List.Columns[0].URLs()), " URLs, sample ", e.Sample)
	}
	return fmt.Sprint(e.File.Text(), e.Sample)
}

// settingsOf returns the waivers and the severities of checks.
func settingsOf(p *policy.Policy) Terms {
	values := map[string]string{}
	for id, severity := range p.Severities {
		values["The setting for the check "+id] = severity.String()
	}
	for _, waiver := range p.Waivers {
		value := words.Quote(waiver.Reason) + ", with no end"
		if !waiver.Until.IsZero() {
			value = words.Quote(waiver.Reason) + ", until " + waiver.Until.Format(time.DateOnly)
		}
		for _, name := range waiverNames(waiver) {
			values[name] = value
		}
	}
	return newTerms(values)
}

// waiverNames has a name for each site pattern, so that one more site in a long list is told as just that.
func waiverNames(w *policy.Waiver) []string {
	name := "The waiver for " + strings.Join(w.Checks, ", ")
	if w.Targets != nil {
		name += " " + strings.Join(w.Targets, ", ")
	}
	if w.Agents != nil {
		name += " for " + strings.Join(crawlers.Names(w.Agents), ", ")
	}
	var labels []string
	for _, label := range slices.Sorted(maps.Keys(w.Labels)) {
		labels = append(labels, label+" "+w.Labels.Text(label))
	}
	if labels != nil {
		name += " with " + strings.Join(labels, ", ")
	}
	if w.Sites == nil {
		return []string{name}
	}
	names := make([]string, len(w.Sites))
	for i, site := range w.Sites {
		names[i] = name + " on " + site.String()
	}
	return names
}
