// Package crawlers is the catalogue of known crawlers, and the agent sets that
// policies are written in.
package crawlers

import (
	_ "embed"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Crawler is one entry of the catalogue.
type Crawler struct {
	robots.Agent
	Operator string
	Purpose  string
	Set      string // the built-in set it belongs to, if any
	Source   string // empty when only the name is known to be in use

	NeverFetches bool // a token that controls use, and sends no requests
	MayIgnore    bool // its operator says that it may disregard robots.txt
	SplitsRuns   bool // seen to read files as [robots.File.SplitReading] does
	Featured     bool // has a column in the reports' crawler matrix
}

// Follows reports whether the crawler falls back to the group of one of the agents.
func (c Crawler) Follows(agents []robots.Agent) bool {
	return len(c.Tokens) > 1 && Contains(agents, c.Tokens[1])
}

// SearchEngines is the name of the set whose access makes or breaks a site.
const SearchEngines = "search-engines"

//go:embed catalogue.csv
var catalogueCSV string

var catalogue, byToken = load()

func load() ([]Crawler, map[string]*Crawler) {
	rows, err := csv.NewReader(strings.NewReader(catalogueCSV)).ReadAll()
	if err != nil {
		panic("crawlers: the embedded catalogue is malformed: " + err.Error())
	}
	list, index := make([]Crawler, len(rows)-1), map[string]*Crawler{}
	for i, row := range rows[1:] {
		has := func(trait string) bool { return slices.Contains(strings.Fields(row[5]), trait) }
		list[i] = Crawler{
			Agent:    robots.Agent{Tokens: append([]string{row[0]}, strings.Fields(row[4])...), IgnoresWildcard: has("ignores-wildcard")},
			Operator: row[1], Purpose: row[2], Set: row[3], Source: row[6],
			NeverFetches: has("never-fetches"), MayIgnore: has("may-ignore"), SplitsRuns: has("splits-runs"), Featured: has("featured"),
		}
		index[strings.ToLower(row[0])] = &list[i]
	}
	return list, index
}

// All returns the catalogue. The caller must not change it.
func All() []Crawler { return catalogue }

// Tokens returns the token of every crawler in the catalogue.
func Tokens() []string { return Names(Where(func(Crawler) bool { return true })) }

// Where returns the agents of the crawlers that pass the test.
func Where(test func(Crawler) bool) []robots.Agent {
	var agents []robots.Agent
	for _, crawler := range catalogue {
		if test(crawler) {
			agents = append(agents, crawler.Agent)
		}
	}
	return agents
}

// Find returns the crawler with this token, in any letter case. For an unknown
// token it returns a crawler that obeys its own group or else "*".
func Find(token string) (crawler Crawler, known bool) {
	if found := byToken[strings.ToLower(token)]; found != nil {
		return *found, true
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
	for _, crawler := range catalogue {
		if crawler.Set != "" {
			sets[crawler.Set] = append(sets[crawler.Set], crawler.Agent)
		}
	}
	return sets
}

// Names returns each agent's own token.
func Names(agents []robots.Agent) []string {
	names := make([]string, len(agents))
	for i, agent := range agents {
		names[i] = agent.String()
	}
	return names
}

// Everyone returns an agent for each way in which the files can be read: first
// "*", for any crawler that they do not name, and then each one that they do.
func Everyone(files ...*robots.File) []robots.Agent {
	agents := []robots.Agent{robots.NewAgent()}
	seen := map[string]bool{"": true, robots.Wildcard: true}
	add := func(token string) {
		if key := strings.ToLower(token); !seen[key] {
			seen[key] = true
			crawler, _ := Find(token)
			agents = append(agents, crawler.Agent)
		}
	}
	for _, file := range files {
		for _, group := range file.Groups() {
			for _, name := range group.Names {
				add(name.Whole)
				if name.Token != name.Whole && readDifferently(name, files) {
					add(name.Token)
				}
			}
		}
	}
	return agents
}

// readDifferently reports whether the shortened form of a name matters in its
// own right. Nobody needs to hear of "MJ" beside MJ12bot.
func readDifferently(name robots.Name, files []*robots.File) bool {
	if _, known := Find(name.Token); known {
		return true
	}
	return name.Token != "" && slices.ContainsFunc(files, func(f *robots.File) bool {
		return !slices.Equal(f.Rules(robots.NewAgent(name.Token)).Groups(), f.Rules(robots.NewAgent(name.Whole)).Groups())
	})
}
