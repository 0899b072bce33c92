package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// addition is the lines to add for one agent.
type addition struct {
	agent robots.Agent
	lines []string
}

// plan is the lines to add for all agents.
type plan struct {
	named   []addition // more lines, or none, for "*" and the agents that the file names
	unnamed []addition // a whole group for each other agent that needs one
}

// plan decides which lines each agent needs. Each agent must come after the one that it falls back to.
func (r *repairer) plan(file *robots.File, agents []robots.Agent) (plan, error) {
	file.ShareRulesets()
	p := planner{repairer: r, file: file, cache: map[linesKey][]string{}}
	var result plan
	added := map[string][]string{} // by lower-case token, for agents that have or get a group
	for _, agent := range agents {
		lines, err := p.linesFor(agent, extendGroup)
		if err != nil {
			return plan{}, err
		}
		switch {
		case len(agent.Tokens) == 0 || file.Names(agent.String()):
			result.named = append(result.named, addition{agent: agent, lines: lines})
		case slices.Equal(lines, inheritedLines(file, agent, added)):
			continue
		default:
			group, err := p.newGroupFor(agent)
			if err != nil {
				return plan{}, err
			}
			result.unnamed = append(result.unnamed, addition{agent: agent, lines: group})
		}
		added[strings.ToLower(agent.String())] = lines
	}
	return result, nil
}

// inheritedLines returns the added lines that an agent without a group gets
// anyway, from the group that it falls back to.
func inheritedLines(file *robots.File, agent robots.Agent, added map[string][]string) []string {
	for _, token := range agent.Tokens[1:] {
		lines, planned := added[strings.ToLower(token)]
		if planned || file.Names(token) {
			return lines
		}
	}
	if agent.IgnoresWildcard {
		return nil
	}
	return added[robots.Wildcard]
}

// planner finds the lines for the agents of one file.
type planner struct {
	*repairer
	file  *robots.File
	cache map[linesKey][]string
}

// groupMode says how an agent's lines are going to be used.
type groupMode int

const (
	extendGroup  groupMode = iota // in addition to the rules that it obeys now
	replaceGroup                  // as a new group, in place of those rules
)

// linesKey is all that an agent's lines depend on.
type linesKey struct {
	rules *robots.Ruleset
	goals string
	mode  groupMode
}

// linesFor returns the lines that make the agent meet its goals. Agents share
// the result, so the caller must not change it.
func (p *planner) linesFor(agent robots.Agent, mode groupMode) ([]string, error) {
	goals, goalsKey := goalsFor(agent, p.goals)
	key := linesKey{rules: p.file.Rules(agent), goals: goalsKey, mode: mode}
	if lines, found := p.cache[key]; found {
		return lines, nil
	}
	lines, err := p.solveLines(key.rules, goals, mode)
	if err != nil {
		return nil, err
	}
	p.cache[key] = lines
	return lines, nil
}

func (p *planner) solveLines(rules *robots.Ruleset, goals []*Goal, mode groupMode) ([]string, error) {
	if mode == extendGroup {
		if _, broken := findBrokenGoal(p.prover, rules, goals); !broken {
			return nil, nil
		}
	}
	base := writtenRules(rules)
	if mode == replaceGroup {
		base = deleteSuperseded(base, goals)
		base = append(base, explicitOpenings(rules, goals)...)
	}
	added, err := solve(newSpec(p.prover, rules, goals), base)
	if err != nil {
		return nil, err
	}
	if mode == extendGroup {
		return formatRules(added), nil
	}
	if len(base)+len(added) == 0 {
		return []string{emptyRule}, nil
	}
	return formatRules(slices.Concat(base, added)), nil
}

// writtenRules leaves out the rules that crawlers only infer.
func writtenRules(rules *robots.Ruleset) []robots.Rule {
	written := make([]robots.Rule, 0, rules.Len())
	for rule := range rules.All() {
		if !rule.Implied {
			written = append(written, *rule)
		}
	}
	return written
}

// deleteSuperseded removes, in place, the rules that some goal supersedes.
func deleteSuperseded(rules []robots.Rule, goals []*Goal) []robots.Rule {
	// There may be thousands of goals for one URL each, so those go in a set.
	urlPatterns := map[string]bool{}
	var others []*Goal
	for _, goal := range goals {
		if _, isOneURL := goal.onlyURL(); isOneURL {
			urlPatterns[goal.Pattern] = true
		} else {
			others = append(others, goal)
		}
	}
	return slices.DeleteFunc(rules, func(rule robots.Rule) bool {
		supersedes := func(goal *Goal) bool { return goal.supersedes(&rule) }
		return urlPatterns[rule.Pattern] || slices.ContainsFunc(others, supersedes)
	})
}

// explicitOpenings returns an Allow for each goal that a new group meets by leaving out a Disallow.
// It changes no verdict, but shows that the rule was not forgotten.
func explicitOpenings(rules *robots.Ruleset, goals []*Goal) []robots.Rule {
	var openings []robots.Rule
	for _, goal := range goals {
		if _, isOneURL := goal.allowedURL(); isOneURL || !goal.Allowed {
			continue
		}
		for rule := range rules.All() {
			if !rule.Allow && goal.supersedes(rule) {
				openings = append(openings, robots.Rule{Pattern: goal.Pattern, Allow: true})
				break
			}
		}
	}
	return openings
}

func formatRules(rules []robots.Rule) []string {
	lines := make([]string, len(rules))
	for i, rule := range rules {
		lines[i] = rule.String()
	}
	return lines
}

// newGroupFor returns the lines of a group for an agent that has none. They
// repeat the rules and signals, such as Crawl-delay, that it obeys now.
func (p *planner) newGroupFor(agent robots.Agent) ([]string, error) {
	rules, err := p.linesFor(agent, replaceGroup)
	if err != nil {
		return nil, err
	}
	if err := p.checkCopyable(agent); err != nil {
		return nil, err
	}
	lines := slices.Clone(rules)
	for _, signal := range p.declarations().For(agent) {
		lines = append(lines, signal.Key+": "+signal.Value)
	}
	return lines, nil
}

// checkCopyable refuses to copy rules for a crawler that may not be reading them.
func (p *planner) checkCopyable(agent robots.Agent) error {
	split := p.file.SplitReading()
	if split == p.file || !crawlers.Of(agent).SplitsRuns {
		return nil
	}
	differences := p.prover.Compare(split.Rules(agent), p.file.Rules(agent), robots.Region{}, 1)
	if len(differences) == 0 {
		return nil
	}
	return fmt.Errorf(
		"%s may not read the groups as Google does, since only line %d parts two of them; "+
			`first add an empty "Disallow:" line after it`,
		agent, differences[0].Verdict.Group.FusedAt,
	)
}
