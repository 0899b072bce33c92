// Package change says in words what two robots.txt files do differently. An edit
// without effect, such as a comment, a new order or a duplicate, is no change.
package change

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Diff is what two files do differently, for every crawler and URL.
type Diff struct {
	files
	verdicts     []robots.Change
	declarations []result.Change
	err          error // set if not all verdicts could be compared
}

// files are the two versions that are compared.
type files struct {
	before, after *robots.File
	// reference is what to call the first file if it is a model for the second, and not its past.
	reference string
}

// Between compares a file with its next version.
func Between(before, after *robots.File) Diff { return files{before: before, after: after}.compare() }

// From compares a file with one that it should equal. The name is what messages call that, as in "the template".
func From(name string, reference, file *robots.File) Diff {
	return files{before: reference, after: file, reference: name}.compare()
}

func (f files) compare() Diff {
	agents := crawlers.Everyone(f.after, f.before)
	prover := robots.NewProver()
	d := Diff{files: f}
	d.verdicts = prover.Diff(f.before, f.after, agents, robots.Unlimited)
	d.declarations = f.declarationChanges(agents)
	d.err = prover.Err()
	return d
}

// IsEmpty reports whether the files are proven to do the same.
func (d Diff) IsEmpty() bool { return !d.IsCertain() && d.err == nil }

// IsCertain reports whether a difference was found. It is false if the comparison gave up before that.
func (d Diff) IsCertain() bool { return len(d.verdicts)+len(d.declarations) > 0 }

// All returns a change for each rule, sitemap and signal that is responsible.
func (d Diff) All() []result.Change {
	changes := []result.Change{}
	for _, c := range d.verdicts {
		changes = append(changes, d.describe(c))
	}
	changes = append(changes, d.declarations...)
	return append(changes, d.undecided()...)
}

func (d Diff) undecided() []result.Change {
	if d.err == nil {
		return nil
	}
	return []result.Change{summary(result.Undecided, "Not every difference could be worked out: "+d.err.Error()+".")}
}

// summary returns a change that is about no single line.
func summary(effect result.Effect, message string) result.Change {
	return result.Change{Now: effect, Message: message, Summary: message, Signature: result.NewSignature(message)}
}

// OnURLs returns a change for each of the URLs that an agent gains or loses.
func OnURLs(before, after *robots.File, agents []robots.Agent, urls []string) []result.Change {
	changes := []result.Change{}
	both := files{before: before, after: after}
	for _, old := range before.Audiences(agents) {
		for _, audience := range after.Audiences(old.Agents) {
			for _, url := range urls {
				was, now := old.Rules.Verdict(url), audience.Rules.Verdict(url)
				if was.Allowed == now.Allowed {
					continue
				}
				difference := robots.Difference{
					URL:     robots.Path(url),
					Verdict: now,
					Before:  was,
					Removed: was.Rule.Outranks(now.Rule),
				}
				changes = append(changes, both.describe(robots.Change{Difference: difference, Agents: audience.Agents}))
			}
		}
	}
	return changes
}

// Key is the same for a change wherever its line is, and whichever crawlers the catalogue has.
func Key(c result.Change) string { return strings.TrimSpace(string(c.Now) + " " + c.Rule) }
