package words

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var searchEngines = crawlers.Names(crawlers.Sets()[crawlers.SearchEngines])

// Agents names agents in a sentence.
func Agents(agents []robots.Agent, files ...*robots.File) string {
	names := AgentNames(agents, files...)
	switch {
	case !crawlers.Contains(agents, robots.Wildcard):
		return List(names)
	case len(names) == 1:
		return "crawlers without a group of their own"
	}
	names[len(names)-1] = "other crawlers"
	return List(names)
}

// AgentsAsSubject is [Agents] for the start of a sentence. A crawler's own name keeps its letter case.
func AgentsAsSubject(agents []robots.Agent, files ...*robots.File) string {
	if crawlers.Contains(agents, robots.Wildcard) {
		return Capital(Agents(agents, files...))
	}
	return Agents(agents, files...)
}

// AgentNames returns the agents that a sentence names. If "*" is among them, those
// are the search engines that share its rules, because people ask about them, and then "*".
func AgentNames(agents []robots.Agent, files ...*robots.File) []string {
	if !crawlers.Contains(agents, robots.Wildcard) {
		return crawlers.Names(agents)
	}
	var names []string
	for _, engine := range searchEngines {
		hasOwnGroup := slices.ContainsFunc(files, func(file *robots.File) bool { return file.Names(engine) })
		if crawlers.Contains(agents, engine) || !hasOwnGroup {
			names = append(names, engine)
		}
	}
	return append(names, robots.Wildcard)
}

// Verdict returns "allowed" or "blocked".
func Verdict(allowed bool) string {
	if allowed {
		return "allowed"
	}
	return "blocked"
}
