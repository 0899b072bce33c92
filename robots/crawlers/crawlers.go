// Package crawlers is the catalogue of known crawlers, and the agent sets that
// policies are written in.
package crawlers

import (
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/internal/catalogue"
)

// Crawler is one entry of the catalogue.
type Crawler struct {
	robots.Agent
	Operator string
	Purpose  string
	Set      string // the built-in set it belongs to, if any
	Source   string // empty when only the name is known to be in use

	NeverFetches  bool // a token that controls use, and sends no requests
	MayIgnore     bool // its operator says that it may disregard robots.txt
	SplitsRuns    bool // seen to read files as [robots.File.SplitReading] does
	CopiesEngines bool // if a file does not name it, obeys the rules for some search engine
	Featured      bool // has a column in the reports' crawler matrix
}

// Follows reports whether the crawler falls back to the group of one of the agents.
func (c Crawler) Follows(agents []robots.Agent) bool {
	return len(c.Tokens) > 1 && Contains(agents, c.Tokens[1])
}

// SearchEngines is the name of the set that a public site must let in.
const SearchEngines = "search-engines"

var all = load()

func load() []Crawler {
	var list []Crawler
	for _, entry := range catalogue.Entries() {
		list = append(list, Crawler{
			Tokens:          entry.Tokens,
			IgnoresWildcard: entry.IgnoresWildcard,
			Operator:        entry.Operator,
			Purpose:         entry.Purpose,
			Set:             entry.Set,
			Source:          entry.Source,
			NeverFetches:    entry.NeverFetches,
			MayIgnore:       entry.MayIgnore,
			SplitsRuns:      entry.SplitsRuns,
			CopiesEngines:   entry.CopiesEngines,
			Featured:        entry.Featured,
		})
	}
	return list
}

// All returns the catalogue. The caller must not change it.
func All() []Crawler { return all }

// Tokens returns the token of every crawler in the catalogue.
func Tokens() []string {
	tokens := make([]string, len(all))
	for i, crawler := range all {
		tokens[i] = crawler.String()
	}
	return tokens
}

// Where returns the agents of the crawlers that pass the test.
func Where(test func(Crawler) bool) []robots.Agent {
	var agents []robots.Agent
	for _, crawler := range all {
		if test(crawler) {
			agents = append(agents, crawler.Agent)
		}
	}
	return agents
}

// Find returns the crawler with this token, in any letter case. For an unknown
// token it returns a crawler that obeys its own group or else "*". For a
// User-Agent header, use Of(robots.ParseAgent(header)). The caller must not change its Tokens.
func Find(token string) (crawler Crawler, known bool) {
	if i, found := catalogue.Index(token); found {
		return all[i], true
	}
	if token == robots.Wildcard {
		return Crawler{}, false
	}
	return Crawler{Agent: robots.NewAgent(token)}, false
}

// Of returns what the catalogue knows of an agent.
func Of(agent robots.Agent) Crawler {
	crawler, _ := Find(agent.String())
	return crawler
}

// Sets returns the built-in agent sets by name.
func Sets() map[string][]robots.Agent {
	sets := map[string][]robots.Agent{}
	for _, crawler := range all {
		if crawler.Set != "" {
			sets[crawler.Set] = append(sets[crawler.Set], crawler.Agent)
		}
	}
	return sets
}
