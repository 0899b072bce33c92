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

// onlyURL returns the URL of a goal that is about exactly one.
func (g *Goal) onlyURL() (url string, ok bool) {
	url, anchored := strings.CutSuffix(g.Pattern, "$")
	return url, anchored && !strings.Contains(url, "*") && len(g.Except) == 0
}

// allowedURL returns the URL of a goal that allows exactly one.
func (g *Goal) allowedURL() (url string, ok bool) {
	url, isOneURL := g.onlyURL()
	return url, isOneURL && g.Allowed
}

// supersedes reports whether the goal decides every URL that the rule matches, or was meant to match.
func (g *Goal) supersedes(rule *robots.Rule) bool {
	return len(g.Except) == 0 && (g.Pattern == "/" || rule.Within(g.Pattern))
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
