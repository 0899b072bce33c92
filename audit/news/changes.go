package news

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Changes returns what two files do differently. An edit without effect, such
// as a comment, a new order or a duplicate, gives none.
func Changes(before, after *robots.File) []result.Change {
	changes := []result.Change{}
	agents := crawlers.Everyone(after, before)
	prover := robots.NewProver()
	for _, change := range prover.Diff(before, after, agents, robots.Unlimited) {
		changes = append(changes, describeVerdictChange(change, before, after))
	}
	changes = append(changes, declarationChanges(before, after, agents)...)
	if err := prover.Err(); err != nil {
		message := "The file was edited, and not every effect could be worked out: " + err.Error() + "."
		changes = append(changes, result.Change{
			Now:       result.Undecided,
			Message:   message,
			Summary:   message,
			Signature: result.NewSignature(string(result.Undecided)),
		})
	}
	return changes
}

// ChangesOnURLs returns a change for each of the URLs that an agent gains or loses.
func ChangesOnURLs(before, after *robots.File, agents []robots.Agent, urls []string) []result.Change {
	changes := []result.Change{}
	for _, old := range before.Audiences(agents) {
		for _, audience := range after.Audiences(old.Agents) {
			for _, url := range urls {
				was, now := old.Rules.Verdict(url), audience.Rules.Verdict(url)
				if was.Allowed == now.Allowed {
					continue
				}
				difference := robots.Difference{
					Example: robots.Example{URL: robots.Path(url), Verdict: now},
					Before:  was,
					Removed: was.Rule.Outranks(now.Rule),
				}
				change := robots.Change{Difference: difference, Agents: audience.Agents}
				changes = append(changes, describeVerdictChange(change, before, after))
			}
		}
	}
	return changes
}

func describeVerdictChange(c robots.Change, before, after *robots.File) result.Change {
	change := result.Change{
		Agents:  crawlers.Names(c.Agents),
		URL:     strings.Clone(c.URL), // it may point into the whole file
		Now:     result.Blocked,
		Line:    c.Verdict.Line(),
		OldLine: c.Before.Line(),
	}
	verb := "lost"
	if c.Verdict.Allowed {
		change.Now = result.Allowed
		verb = "gained"
	}
	rule := c.Verdict.Rule
	place := fmt.Sprint("line ", change.Line)
	applies := "now applies"
	if c.Removed {
		rule = c.Before.Rule
		place = fmt.Sprint("was line ", change.OldLine)
		applies = "no longer applies"
	}
	change.Rule = words.Visible(rule.String())

	effect := fmt.Sprintf("%s %s %s", words.AgentsAsSubject(c.Agents, before, after), verb, words.Clip(c.URL, 300))
	cause := words.Quote(rule.String()) + " " + applies
	change.Message = fmt.Sprintf("%s (%s): %s.", effect, place, cause)
	change.Summary = fmt.Sprintf("%s: %s.", effect, cause)
	change.Signature = signatureOf(change, words.AgentNames(c.Agents, before, after))
	return change
}

// signatureOf takes the agents that the message names. Other agents that share the
// * group differ from site to site, and do not make it another change.
func signatureOf(change result.Change, namedAgents []string) string {
	facts := append([]string{string(change.Now), change.URL, change.Rule}, namedAgents...)
	return result.NewSignature(facts...)
}

// SharedChange is one change, and all the sites that made it.
type SharedChange struct {
	result.Change // as on the first of the sites
	Sites         []*result.Site
}

// Text is the message. It has line numbers only if it is about one site.
func (c SharedChange) Text() string {
	if len(c.Sites) > 1 {
		return c.Summary
	}
	return c.Message
}

// SharedChanges lists each distinct change once, the most widespread first. A
// platform's edit makes the same change on many sites.
func SharedChanges(report *result.Report) []SharedChange {
	var shared []SharedChange
	indexes := map[string]int{}
	for i := range report.Sites {
		site := &report.Sites[i]
		for _, change := range site.Changes {
			index, seen := indexes[change.Signature]
			if !seen || change.Signature == "" {
				indexes[change.Signature] = len(shared)
				shared = append(shared, SharedChange{Change: change, Sites: []*result.Site{site}})
				continue
			}
			same := &shared[index]
			isListed := same.Sites[len(same.Sites)-1] == site
			if !isListed {
				same.Sites = append(same.Sites, site)
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b SharedChange) int { return cmp.Compare(len(b.Sites), len(a.Sites)) })
	return shared
}
