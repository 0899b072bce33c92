// Package crawlers is the catalogue of known crawlers, and the agent sets that
// policies are written in.
package crawlers

import (
	"time"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/internal/catalogue"
)

// Crawler is one entry of the catalogue.
type Crawler struct {
	robots.Agent
	Operator string
	Purpose  string
	Set      string // the built-in set it belongs to, if any
	Source   string // where the facts about it come from
	// CacheTime is how long it may go on using a robots.txt that has been replaced.
	CacheTime time.Duration

	NeverFetches  bool // a token that controls use, and sends no requests
	MayIgnore     bool // its operator says that it may disregard robots.txt
	SplitsRuns    bool // seen to read files as [robots.File.SplitReading] does
	CopiesEngines bool // if a file does not name it, obeys the rules for some search engine
	Featured      bool // has a column in the reports' crawler matrix
	Main          bool // is in the set [AITrainingMain] too
}

// Follows reports whether the crawler falls back to the group of one of the agents.
func (c Crawler) Follows(agents []robots.Agent) bool {
	return len(c.Tokens) > 1 && Contains(agents, c.Tokens[1])
}

// The names of some built-in sets.
const (
	SearchEngines  = "search-engines" // those that a public site must let in
	AITraining     = "ai-training"
	AITrainingMain = "ai-training-main" // the part of AITraining that an opt-out must cover
	AISearch       = "ai-search"
	AIAssistants   = "ai-assistants"
)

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
			Main:            entry.Main,
			CacheTime:       cacheTimeOf(entry),
		})
	}
	return list
}

// cacheTimeOf gives the 24 hours of RFC 9309, section 2.4, unless the operator states more.
func cacheTimeOf(entry catalogue.Entry) time.Duration {
	const day = 24 * time.Hour
	if entry.CachesThreeDays {
		return 3 * day
	}
	return day
}

// Sets returns the names of the built-in sets that the crawler is in.
func (c Crawler) Sets() []string {
	switch {
	case c.Set == "":
		return nil
	case c.Main:
		return []string{c.Set, AITrainingMain}
	}
	return []string{c.Set}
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
		for _, name := range crawler.Sets() {
			sets[name] = append(sets[name], crawler.Agent)
		}
	}
	return sets
}
