package change

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// describe words a change of verdict.
func (f files) describe(c robots.Change) result.Change {
	change := result.Change{
		Agents:  crawlers.Names(c.Agents),
		URL:     strings.Clone(c.URL), // it may point into the whole file
		Now:     effectOf(c),
		Line:    c.Verdict.Line(),
		OldLine: c.Before.Line(),
		Rule:    words.Visible(responsibleRule(c).String()),
	}
	why := f.causeOf(c)
	change.EditedLine = why.newLine

	effect := f.subjectAndVerb(c) + " " + words.Clip(c.URL, 300)
	change.Message = fmt.Sprintf("%s (%s): %s.", effect, f.place(why.newLine, why.oldLine), why.clause)
	change.Summary = fmt.Sprintf("%s: %s.", effect, why.clause)
	change.Signature = signatureOf(change, words.AgentNames(c.Agents, f.before, f.after))
	return change
}

func effectOf(c robots.Change) result.Effect {
	if c.Verdict.Allowed {
		return result.Allowed
	}
	return result.Blocked
}

func responsibleRule(c robots.Change) *robots.Rule {
	if c.Removed {
		return c.Before.Rule
	}
	return c.Verdict.Rule
}

func (f files) subjectAndVerb(c robots.Change) string {
	return words.AgentsAsSubject(c.Agents, f.before, f.after) + " " + f.verb(c.Verdict.Allowed)
}

// cause is the edit that changed a verdict. It is at a line of the new file, or else of the old one.
type cause struct {
	clause           string
	newLine, oldLine int
}

// causeOf blames a group, and not a rule, where the agent now obeys other rules that nobody has touched.
func (f files) causeOf(c robots.Change) cause {
	rule := words.Quote(responsibleRule(c).String())
	hadOwnGroup := isOwnGroup(c.Before.Group)
	hasOwnGroup := isOwnGroup(c.Verdict.Group)
	switch {
	case c.Removed && hasOwnGroup && !hadOwnGroup:
		clause := fmt.Sprintf("%s for %s replaces the * group, and with it %s",
			f.either("a new group", "a group"), nameOf(c.Verdict.Group), rule)
		return cause{clause: clause, newLine: c.Verdict.Group.Line()}
	case !c.Removed && hadOwnGroup && !hasOwnGroup && f.hadRule(c):
		clause := fmt.Sprintf("the group for %s is %s, so %s in the * group applies",
			nameOf(c.Before.Group), f.either("gone", "missing"), rule)
		return cause{clause: clause, oldLine: c.Before.Group.Line()}
	case c.Removed:
		clause := rule + f.either(" no longer applies", " applies only in "+f.reference)
		return cause{clause: clause, oldLine: c.Before.Line()}
	}
	clause := rule + f.either(" now applies", " applies, but not in "+f.reference)
	return cause{clause: clause, newLine: c.Verdict.Line()}
}

// hadRule reports whether the old * group gave the same verdict.
func (f files) hadRule(c robots.Change) bool {
	return f.before.Rules(robots.NewAgent()).Verdict(c.URL).Allowed == c.Verdict.Allowed
}

// isOwnGroup reports whether a group, which may be nil, is only for the crawlers that it names.
func isOwnGroup(group *robots.Group) bool {
	if group == nil {
		return false
	}
	for _, name := range group.Names {
		if name.Is(robots.Wildcard) {
			return false
		}
	}
	return true
}

func nameOf(group *robots.Group) string {
	names := make([]string, len(group.Names))
	for i, name := range group.Names {
		names[i] = name.Whole
	}
	return words.List(names)
}

// signatureOf takes the agents that the message names. Other agents that share the
// * group differ from site to site, and do not make it another change.
func signatureOf(change result.Change, namedAgents []string) string {
	facts := append([]string{string(change.Now), change.URL, change.Rule}, namedAgents...)
	return result.NewSignature(facts...)
}
