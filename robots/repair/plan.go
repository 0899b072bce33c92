package repair

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// need is what one agent's rules lack.
type need struct {
	agent robots.Agent
	lines []string
}

// plan decides which lines each agent needs, and where they go. If inPlace is
// false, all go in new groups at the end.
func (r *repairer) plan(file *robots.File, agents []robots.Agent, inPlace bool) ([]Edit, error) {
	file.Audiences(nil) // from here on, agents that obey the same groups share a Ruleset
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
		if len(agent.Tokens) == 0 || file.Names(agent.String()) {
			named = append(named, &need{agent, lines})
		} else if slices.Equal(lines, inherited(file, agent, additions)) {
			continue
		} else {
			group, err := solve(agent, true)
			if err != nil {
				return nil, err
			}
			unnamed = append(unnamed, &need{agent, group})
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
	added, err := (&solver{prover: r.prover, before: rules, goals: goals}).solve(base)
	if fresh {
		added = append(base, added...)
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
		common := slices.Clone(members[group][0].lines)
		for _, n := range members[group] {
			common = slices.DeleteFunc(common, func(line string) bool { return !slices.Contains(n.lines, line) })
		}
		for _, n := range members[group] {
			n.lines = slices.DeleteFunc(n.lines, func(line string) bool { return slices.Contains(common, line) })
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
		if len(n.lines) == 0 {
			n.lines = []string{emptyRule}
		}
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
