package audit

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Change is something that a robots.txt does differently than before.
type Change struct {
	Agents []string `json:"agents,omitempty"`
	URL    string   `json:"url,omitempty"` // an example
	// Now is "blocked" or "allowed" for a URL, "added" or "removed" for a
	// sitemap or signal, and "unknown" if the comparison could not be finished.
	Now     string `json:"now"`
	Line    int    `json:"line,omitempty"`     // that decides, in the new file
	OldLine int    `json:"old_line,omitempty"` // that decided, in the old one
	Rule    string `json:"rule,omitempty"`     // the one responsible
	Message string `json:"message"`
	// Summary is the message without line numbers, which differ from site to site.
	Summary string `json:"-"`
}

// Undecided reports whether this stands for changes that could not be worked out.
func (c Change) Undecided() bool { return c.Now == string(Unknown) }

// Compare returns what two files do differently. Edits without effect, such as
// comments, order and duplicates, give nothing.
func Compare(before, after *robots.File) []Change {
	changes, prover := []Change{}, robots.NewProver()
	agents := crawlers.Everyone(after, before)
	for _, c := range prover.Diff(before, after, agents, robots.Unlimited) {
		changes = append(changes, describeChange(c, before, after))
	}
	changes = append(changes, compareDeclarations(before, after, agents)...)
	if err := prover.Err(); err != nil {
		message := "The file was edited, and not every effect could be worked out: " + err.Error() + "."
		changes = append(changes, Change{Now: string(Unknown), Message: message, Summary: message})
	}
	return changes
}

// CompareURLs returns a change for each of the URLs that an agent gains or loses.
func CompareURLs(before, after *robots.File, agents []robots.Agent, urls []string) []Change {
	changes := []Change{}
	for _, old := range before.Audiences(agents) {
		for _, now := range after.Audiences(old.Agents) {
			for _, url := range urls {
				if was, is := old.Rules.Verdict(url), now.Rules.Verdict(url); was.Allowed != is.Allowed {
					difference := robots.Difference{Example: robots.Example{URL: robots.Path(url), Verdict: is}, Before: was, Removed: was.Rule.Outranks(is.Rule)}
					changes = append(changes, describeChange(robots.Change{Difference: difference, Agents: now.Agents}, before, after))
				}
			}
		}
	}
	return changes
}

func describeChange(c robots.Change, before, after *robots.File) Change {
	change := Change{Agents: crawlers.Names(c.Agents), URL: strings.Clone(c.URL), Now: verdictWord(c.Verdict.Allowed), Line: c.Verdict.Line(), OldLine: c.Before.Line()}
	who, verb := theAgents(c.Agents, before, after), "lost"
	if c.Verdict.Allowed {
		verb = "gained"
	}
	rule, place, fate := c.Verdict.Rule, fmt.Sprint("line ", change.Line), "now applies"
	if c.Removed {
		rule, place, fate = c.Before.Rule, fmt.Sprint("was line ", change.OldLine), "no longer applies"
	}
	change.Rule = words.Visible(rule.String())
	effect := fmt.Sprintf("%s %s %s", who, verb, words.Clip(c.URL, 300))
	change.Message = fmt.Sprintf("%s (%s): %s %s.", effect, place, words.Quote(rule.String()), fate)
	change.Summary = fmt.Sprintf("%s: %s %s.", effect, words.Quote(rule.String()), fate)
	return change
}

func compareDeclarations(before, after *robots.File, agents []robots.Agent) []Change {
	was, is := before.Declarations(), after.Declarations()
	type edit struct {
		now string
		robots.Declaration
	}
	var edits []edit
	whom := map[edit][]string{}
	note := func(now string, in, notIn []robots.Declaration, agent []string) {
		stated := map[[2]string]bool{}
		for _, d := range notIn {
			stated[[2]string{d.Key, d.Value}] = true
		}
		for _, d := range in {
			if e := (edit{now, d}); !stated[[2]string{d.Key, d.Value}] {
				if _, seen := whom[e]; !seen {
					edits = append(edits, e)
				}
				whom[e], stated[[2]string{d.Key, d.Value}] = append(whom[e], agent...), true
			}
		}
	}
	note("removed", was.General, is.General, nil)
	note("added", is.General, was.General, nil)
	for _, agent := range agents {
		old, now := was.For(agent), is.For(agent)
		note("removed", old, now, []string{agent.String()})
		note("added", now, old, []string{agent.String()})
	}

	changes := make([]Change, len(edits))
	for i, e := range edits {
		c := Change{Agents: whom[e], Now: e.now, Rule: words.Visible(e.Key + ": " + e.Value), Line: e.Line}
		what, place := words.Quote(e.Key+": "+e.Value)+" was "+e.now, fmt.Sprint("line ", e.Line)
		if c.Agents != nil {
			what += " for " + words.List(c.Agents)
		}
		if e.now == "removed" {
			c.Line, c.OldLine, place = 0, e.Line, "was "+place
		}
		c.Summary, c.Message = what+".", what+" ("+place+")."
		changes[i] = c
	}
	return changes
}
