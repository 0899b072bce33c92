package crawlers

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Names returns each agent's own token.
func Names(agents []robots.Agent) []string {
	names := make([]string, len(agents))
	for i, agent := range agents {
		names[i] = agent.String()
	}
	return names
}

// Contains reports whether one of the agents has this token as its own.
func Contains(agents []robots.Agent, token string) bool {
	for _, agent := range agents {
		if strings.EqualFold(agent.String(), token) {
			return true
		}
	}
	return false
}

// Union returns agents, and then each of more that they lack. It changes neither list.
func Union(agents, more []robots.Agent) []robots.Agent {
	union := slices.Clip(agents)
	for _, agent := range more {
		if !Contains(union, agent.String()) {
			union = append(union, agent)
		}
	}
	return union
}

// Everyone returns an agent for each way in which the files can be read: first
// "*", for any crawler that they do not name, and then each one that they do.
func Everyone(files ...*robots.File) []robots.Agent {
	agents := []robots.Agent{robots.NewAgent()}
	seen := map[string]bool{"": true, robots.Wildcard: true}
	add := func(token string) {
		key := strings.ToLower(token)
		if seen[key] {
			return
		}
		seen[key] = true
		crawler, _ := Find(token)
		agents = append(agents, crawler.Agent)
	}
	for _, file := range files {
		for _, group := range file.Groups() {
			for _, name := range group.Names {
				add(name.Whole)
				if isTokenAnotherAgent(name, files) {
					add(name.Token)
				}
			}
		}
	}
	return agents
}

// isTokenAnotherAgent reports whether the shortened form of a name is a known
// crawler or gets other rules. "MJ", from MJ12bot, is usually neither.
func isTokenAnotherAgent(name robots.Name, files []*robots.File) bool {
	if name.Token == "" || name.Token == name.Whole {
		return false
	}
	if _, known := Find(name.Token); known {
		return true
	}
	for _, file := range files {
		tokenGroups := file.Rules(robots.NewAgent(name.Token)).Groups()
		wholeGroups := file.Rules(robots.NewAgent(name.Whole)).Groups()
		if !slices.Equal(tokenGroups, wholeGroups) {
			return true
		}
	}
	return false
}
