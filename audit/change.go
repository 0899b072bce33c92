package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/words"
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
	for _, c := range prover.Diff(before, after, crawlers.Everyone(after, before)) {
		changes = append(changes, describeChange(c, before, after))
	}
	changes = append(changes, compareDeclarations(before, after)...)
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
	who, verb := crawlers.Describe(c.Agents, before, after), "lost"
	if crawlers.Contains(c.Agents, robots.Wildcard) {
		who = words.Capital(who)
	}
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

func compareDeclarations(before, after *robots.File) []Change {
	was, is := robots.Declarations(before), robots.Declarations(after)
	describe := func(in, notIn map[robots.Declaration]int, now string) []Change {
		byLine := map[int]Change{}
		for d, line := range in {
			if _, kept := notIn[d]; !kept {
				change := byLine[line]
				if change.Now, change.Rule = now, d.Key+": "+d.Value; d.Agent != "" {
					crawler, _ := crawlers.Find(d.Agent)
					change.Agents = append(change.Agents, crawler.String())
				}
				byLine[line] = change
			}
		}
		var changes []Change
		for _, line := range slices.Sorted(maps.Keys(byLine)) {
			change := byLine[line]
			what := words.Quote(change.Rule) + " was " + now
			if slices.Sort(change.Agents); len(change.Agents) > 0 {
				what += " for " + words.List(change.Agents)
			}
			change.Rule, change.Summary = words.Visible(change.Rule), what+"."
			if now == "added" {
				change.Line, change.Message = line, fmt.Sprintf("%s (line %d).", what, line)
			} else {
				change.OldLine, change.Message = line, fmt.Sprintf("%s (was line %d).", what, line)
			}
			changes = append(changes, change)
		}
		return changes
	}
	return append(describe(was, is, "removed"), describe(is, was, "added")...)
}

// SharedChange is one change, and all the sites that made it.
type SharedChange struct {
	Change // as on the first of them
	Sites  []*Site
}

// Text is the message, with line numbers if it is about one site.
func (c SharedChange) Text() string {
	if len(c.Sites) > 1 {
		return c.Summary
	}
	return c.Message
}

// Changes tells each distinct change once, as a platform's edit makes the same
// change on many sites. The most widespread come first.
func (r *Report) Changes() []SharedChange {
	var shared []SharedChange
	places := map[string]int{}
	for _, site := range r.Sites {
		for _, change := range site.Changes {
			place, seen := places[change.Summary]
			if !seen {
				place, places[change.Summary] = len(shared), len(shared)
				shared = append(shared, SharedChange{Change: change})
			}
			if sites := shared[place].Sites; len(sites) == 0 || sites[len(sites)-1] != site {
				shared[place].Sites = append(sites, site)
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b SharedChange) int { return len(b.Sites) - len(a.Sites) })
	return shared
}
