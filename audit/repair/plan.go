package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// need is what one agent's rules lack.
type need struct {
	agent robots.Agent
	lines []string
}

// plan decides which lines each agent needs, and where they go. If inPlace is
// false, all go in new groups at the end.
func (r *repairer) plan(file *robots.File, agents []robots.Agent, inPlace bool) ([]Edit, error) {
	file.ShareRulesets()
	type problem struct {
		rules *robots.Ruleset
		goals string
		fresh bool
	}
	solved := map[problem][]string{}
	solve := func(agent robots.Agent, fresh bool) (lines []string, err error) {
		goals, key := r.goalsOf(agent)
		p := problem{file.Rules(agent), key, fresh}
		lines, ok := solved[p]
		if !ok {
			lines, err = r.linesFor(p.rules, goals, fresh)
			solved[p] = lines
		}
		return slices.Clone(lines), err
	}

	var named, unnamed []*need
	additions := map[string][]string{} // by lower-case token, for agents that have or get a group
	for _, agent := range agents {
		lines, err := solve(agent, false)
		if err != nil {
			return nil, err
		}
		switch {
		case len(agent.Tokens) == 0 || file.Names(agent.String()):
			named = append(named, &need{agent, lines})
		case slices.Equal(lines, inherited(file, agent, additions)):
			continue
		default:
			group, err := solve(agent, true)
			if err = cmp.Or(err, r.checkCopyable(file, agent)); err != nil {
				return nil, err
			}
			unnamed = append(unnamed, &need{agent, append(group, r.signalsOf(agent)...)})
		}
		additions[strings.ToLower(agent.String())] = append([]string{}, lines...)
	}

	var edits []Edit
	if inPlace {
		edits = insertInGroups(file, named)
	}
	named = slices.DeleteFunc(named, func(n *need) bool { return len(n.lines) == 0 })
	return append(edits, appendGroups(append(named, unnamed...))...), nil
}

// checkCopyable refuses to copy rules for a crawler that may not be reading them.
func (r *repairer) checkCopyable(file *robots.File, agent robots.Agent) error {
	if split := file.SplitReading(); split != file && crawlers.Of(agent).SplitsRuns {
		for _, d := range r.prover.Compare(split.Rules(agent), file.Rules(agent), robots.Region{}, 1) {
			return fmt.Errorf("%s may not read the groups as Google does, since only line %d parts two of them; first add an empty \"Disallow:\" line after it", agent, d.Verdict.Group.FusedAt)
		}
	}
	return nil
}

// signalsOf returns lines such as Crawl-delay that a new group must take over.
func (r *repairer) signalsOf(agent robots.Agent) (lines []string) {
	for _, d := range r.declarations().For(agent) {
		lines = append(lines, d.Key+": "+d.Value)
	}
	return lines
}

// inherited returns the lines that an agent without a group gets anyway, from
// the group that it falls back to.
func inherited(file *robots.File, agent robots.Agent, additions map[string][]string) []string {
	for _, token := range agent.Tokens[1:] {
		if lines, ok := additions[strings.ToLower(token)]; ok || file.Names(token) {
			return lines
		}
	}
	if agent.IgnoresWildcard {
		return nil
	}
	return additions[robots.Wildcard]
}

// linesFor returns the lines to add to the rules or, if fresh, all the lines of
// a new group that takes their place.
func (r *repairer) linesFor(rules *robots.Ruleset, goals []*Goal, fresh bool) ([]string, error) {
	met := !slices.ContainsFunc(goals, func(g *Goal) bool { return len(r.prover.Find(rules, g.region(), !g.Allowed, 1)) > 0 })
	if met && !fresh {
		return nil, nil
	}
	base := make([]robots.Rule, 0, rules.Len())
	for rule := range rules.All() {
		superseded := fresh && slices.ContainsFunc(goals, func(g *Goal) bool {
			return len(g.Except) == 0 && robots.Contains(g.Pattern, rule.Pattern)
		})
		if !rule.Implied && !superseded {
			base = append(base, *rule)
		}
	}
	added, err := newSolver(r.prover, rules, goals).solve(base)
	if fresh {
		added = append(base, added...)
	}
	if fresh && len(added) == 0 {
		return []string{emptyRule}, err
	}
	lines := make([]string, len(added))
	for i, rule := range added {
		lines[i] = rule.String()
	}
	return lines, err
}

// insertInGroups adds to each group the lines that all its agents need, and
// strikes them from their needs.
func insertInGroups(file *robots.File, needs []*need) []Edit {
	members := map[*robots.Group][]*need{}
	for _, n := range needs {
		for _, group := range file.Rules(n.agent).Groups() {
			members[group] = append(members[group], n)
		}
	}
	var edits []Edit
	// From the last group up: a CDN puts its own block first, where nobody can edit it.
	for i := range slices.Backward(file.Groups()) {
		group := &file.Groups()[i]
		if len(members[group]) == 0 || group.FusedAt > 0 {
			continue
		}
		wanted := map[string]int{}
		for _, n := range members[group] {
			for _, line := range n.lines {
				wanted[line]++
			}
		}
		byAll := func(line string) bool { return wanted[line] == len(members[group]) }
		common := slices.DeleteFunc(slices.Clone(members[group][0].lines), func(line string) bool { return !byAll(line) })
		for _, n := range members[group] {
			n.lines = slices.DeleteFunc(n.lines, byAll)
		}
		if len(common) > 0 {
			edits = append(edits, Edit{After: group.LastLine, Lines: common})
		}
	}
	slices.Reverse(edits)
	return edits
}

// appendGroups writes a group for each distinct list of lines.
func appendGroups(needs []*need) []Edit {
	var edits []Edit
	places := map[string]int{}
	for _, n := range needs {
		key := strings.Join(n.lines, "\n")
		place, ok := places[key]
		if !ok {
			place, places[key] = len(edits), len(edits)
			edits = append(edits, Edit{Lines: slices.Clone(n.lines)})
		}
		lines := edits[place].Lines
		edits[place].Lines = slices.Insert(lines, len(lines)-len(n.lines), "User-agent: "+n.agent.String())
	}
	return edits
}

// emptyRule blocks nothing, but ends a run of User-agent lines.
const emptyRule = "Disallow:"

// closeLastGroup keeps appended groups from joining a last group with no rules.
func closeLastGroup(file *robots.File, edits []Edit) []Edit {
	groups := file.Groups()
	if len(groups) == 0 || groups[len(groups)-1].Closed {
		return edits
	}
	last := groups[len(groups)-1].LastLine
	i := slices.IndexFunc(edits, func(e Edit) bool { return e.After == 0 || e.After == last })
	if i < 0 || edits[i].After == last {
		return edits
	}
	return slices.Insert(edits, i, Edit{After: last, Lines: []string{emptyRule}})
}
