package news

import (
	"cmp"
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
	renamed = "renamed"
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
	policy *policy.Policy
	expect []*policy.Expectation
	terms  Terms
}

func (l *lister) listingOf(site *policy.Site) Listing {
	if !slices.Equal(site.Expect, l.expect) {
		l.expect = site.Expect
		l.terms = expectationTerms(site.Expect)
	}
	return Listing{PolicyKey: site.Key(), Labels: l.policy.StoredLabels(site.Labels).JSON(), Expectations: l.terms}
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

// expectationTerms has a digest of all that each expectation asks, and after a space any names of its clauses.
func expectationTerms(expectations []*policy.Expectation) Terms {
	parts, names := map[string][]string{}, map[string]string{}
	for _, e := range expectations {
		if parts[e.Label] == nil {
			names[e.Label] = strings.Join(e.Names, "; ")
			parts[e.Label] = []string{e.Severity.String(), strings.Join(crawlers.Names(e.Agents.Agents), " ")}
		}
		parts[e.Label] = append(parts[e.Label], e.Identity, contentOf(e))
	}
	values := make(map[string]string, len(parts))
	for label, texts := range parts {
		slices.Sort(texts)
		values[label] = strings.TrimSpace(result.NewSignature(texts...) + " " + names[label])
	}
	return newTerms(values)
}

// expectationChanges words the changes for a reader, to whom a digest says nothing.
func expectationChanges(before, after Terms) []termChange {
	changes := before.changesTo(after)
	if changes == nil {
		return nil
	}
	earlier := before.values()
	for i, c := range changes {
		oldDigest, oldName, _ := strings.Cut(earlier[c.name], " ")
		digest, name, _ := strings.Cut(c.value, " ")
		changes[i] = termChange{verb: c.verb, name: `The expectation "` + c.name + `"`}
		if shown := cmp.Or(oldName, name); shown != "" {
			changes[i].name = `The clause "` + shown + `" (` + c.name + ")"
		}
		if digest == oldDigest {
			changes[i] = termChange{verb: renamed, name: `The clause "` + cmp.Or(oldName, c.name) + `"`}
			changes[i].value = `it is now "` + cmp.Or(name, c.name) + `"`
		}
	}
	return changes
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
	for _, source := range p.Forbidden {
		values["The ban on waivers from the "+string(source)] = ""
	}
	for _, waiver := range p.Waivers {
		name := "The waiver for " + waiver.Subject()
		value := describeGrant(waiver.Grant())
		if waiver.Sites == nil {
			values[name] = value
		}
		// Each site pattern has a name, so that one more site in a long list is told as just that.
		for _, site := range waiver.Sites {
			values[name+" on "+site.String()] = value
		}
	}
	return newTerms(values)
}

// describeGrant gives the reason, and then the other terms.
func describeGrant(grant result.Grant) string {
	text := words.Quote(grant.Reason) + ", with no end"
	if !grant.Until.IsZero() {
		text = words.Quote(grant.Reason) + ", until " + grant.Until.Format(time.DateOnly)
	}
	if grant.Approver != "" {
		text += ", approved by " + grant.Approver
	}
	if grant.Ticket != "" {
		text += ", ticket " + grant.Ticket
	}
	return text
}
