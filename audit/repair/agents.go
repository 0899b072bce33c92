package repair

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// affectedAgents returns the agents whose verdicts a repair could change: those
// that the file or a goal names, and those that fall back to one that a goal names.
func affectedAgents(file *robots.File, goals []Goal) []robots.Agent {
	var inGoals []robots.Agent
	for i, goal := range goals {
		// Thousands of key URLs may follow each other, all for the same agents.
		if i > 0 && isSameSelection(goal.Agents, goals[i-1].Agents) {
			continue
		}
		followers := crawlers.Where(func(c crawlers.Crawler) bool { return c.Follows(goal.Agents.Agents) })
		inGoals = crawlers.Union(inGoals, goal.Agents.Agents)
		inGoals = crawlers.Union(inGoals, goal.Agents.Except)
		inGoals = crawlers.Union(inGoals, followers)
	}
	agents := crawlers.Union(crawlers.Everyone(file), inGoals)
	sortFallbacksFirst(agents)
	return agents
}

func isSameSelection(a, b crawlers.Selection) bool {
	isSame := func(x, y robots.Agent) bool { return x.String() == y.String() }
	return slices.EqualFunc(a.Agents, b.Agents, isSame) && slices.EqualFunc(a.Except, b.Except, isSame)
}

// splitReadingAgents returns the agents to repair for under [robots.File.SplitReading]:
// those that read files that way, and "*" if one of them obeys it.
func splitReadingAgents(split *robots.File) []robots.Agent {
	agents := crawlers.Where(func(c crawlers.Crawler) bool { return c.SplitsRuns })
	sortFallbacksFirst(agents)
	for _, agent := range agents {
		hasGroup := slices.ContainsFunc(agent.Tokens, split.Names)
		if !hasGroup {
			return slices.Insert(agents, 0, robots.NewAgent())
		}
	}
	return agents
}

// sortFallbacksFirst puts each agent after the one that it falls back to.
func sortFallbacksFirst(agents []robots.Agent) {
	slices.SortStableFunc(agents, func(a, b robots.Agent) int { return len(a.Tokens) - len(b.Tokens) })
}
