package repair

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Goal says that some agents must get one verdict on all URLs of a pattern.
// Its patterns are read like those of a [robots.Region].
type Goal struct {
	Pattern string
	Except  []string
	Allowed bool
	Agents  crawlers.Selection
}

func (g *Goal) region() robots.Region {
	return robots.Region{Match: []string{g.Pattern}, Except: g.Except}
}

// allowedURL returns the URL of a goal that allows exactly one.
func (g *Goal) allowedURL() (url string, ok bool) {
	url, anchored := strings.CutSuffix(g.Pattern, "$")
	isOneURL := anchored && !strings.Contains(url, "*")
	return url, isOneURL && g.Allowed && g.Except == nil
}

// normalizeGoals returns a copy with patterns that can be written into a file.
// Exceptions can stay as they are, because only the prover reads them.
func normalizeGoals(goals []Goal) []Goal {
	normalized := make([]Goal, len(goals))
	for i, goal := range goals {
		goal.Pattern = robots.NormalizePattern(goal.Pattern)
		normalized[i] = goal
	}
	return normalized
}

// goalsFor returns the goals that cover the agent, and a map key for that subset.
func goalsFor(agent robots.Agent, goals []Goal) (subset []*Goal, key string) {
	covered := make([]byte, len(goals))
	for i := range goals {
		if goals[i].Agents.Covers(agent) {
			subset = append(subset, &goals[i])
			covered[i] = 1
		}
	}
	return subset, string(covered)
}
