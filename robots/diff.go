package robots

import (
	"errors"
	"slices"
)

// Change is a difference between two files, and the agents that it affects.
type Change struct {
	Difference
	Agents []Agent
}

// ErrNoAgents means that two files were compared for nobody, which proves nothing.
var ErrNoAgents = errors.New("no agent was given to compare the files for")

// Diff returns what two files do differently for the agents: a change for each
// rule responsible. It returns at most limit, or all if limit is zero or less.
//
// Only the given agents are compared, and giving none sets [ErrNoAgents]. To compare
// for every crawler, pass crawlers.Everyone(before, after). See
// [File.Declarations] for what else can differ.
func (p *Prover) Diff(before, after *File, agents []Agent, limit int) []Change {
	if len(agents) == 0 && p.inputErr == nil {
		p.inputErr = ErrNoAgents
	}
	if limit <= 0 {
		limit = Unlimited
	}
	var changes changeList
	for _, old := range before.Audiences(agents) {
		for _, current := range after.Audiences(old.Agents) {
			remaining := limit - len(changes.list)
			if remaining == 0 {
				return changes.list
			}
			for _, difference := range p.Compare(old.Rules, current.Rules, Region{}, remaining) {
				// Each change lists its agents, so this bounds the size of the result.
				p.addWork(stepsPerNode * len(current.Agents))
				if p.overLimit() {
					return changes.list
				}
				changes.add(difference, current.Agents)
			}
		}
	}
	return changes.list
}

// changeList merges the differences that have the same URL and rules.
type changeList struct {
	list      []Change
	positions map[changeKey]int
}

type changeKey struct {
	url           string
	before, after *Rule
}

func (c *changeList) add(difference Difference, agents []Agent) {
	key := changeKey{url: difference.URL, before: difference.Before.Rule, after: difference.Verdict.Rule}
	if i, found := c.positions[key]; found {
		c.list[i].Agents = append(c.list[i].Agents, agents...)
		return
	}
	if c.positions == nil {
		c.positions = map[changeKey]int{}
	}
	c.positions[key] = len(c.list)
	// Changes share the slice of agents, so a later append must copy it.
	c.list = append(c.list, Change{Difference: difference, Agents: slices.Clip(agents)})
}
