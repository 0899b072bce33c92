package crawlers

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Selection is the agents that an expectation is about.
type Selection struct {
	// All selects every crawler, named in a file or not, except tokens that
	// never fetch and crawlers that ignore "*". Those count only in Agents.
	All    bool
	Agents []robots.Agent
	Except []robots.Agent
}

// Covers reports whether the selection includes the agent.
func (s Selection) Covers(agent robots.Agent) bool {
	if Contains(s.Except, agent.String()) {
		return false
	}
	if Contains(s.Agents, agent.String()) {
		return true
	}
	return s.All && !agent.IgnoresWildcard && !Of(agent).NeverFetches
}

// Among returns the agents to judge a file by, given [Everyone] for that file.
func (s Selection) Among(everyone []robots.Agent) []robots.Agent {
	agents := slices.Clone(s.Agents)
	if s.All {
		agents = Union(agents, everyone)
	}
	return slices.DeleteFunc(agents, func(agent robots.Agent) bool { return !s.Covers(agent) })
}

// Splitters returns the selected crawlers that were seen to group lines
// differently from Google.
func (s Selection) Splitters() []robots.Agent {
	return Where(func(c Crawler) bool { return c.SplitsRuns && s.Covers(c.Agent) })
}
