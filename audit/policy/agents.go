package policy

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// AllAgents is the name that stands for every crawler. It may also be written "*".
const AllAgents = "all"

// IsAll reports whether the name stands for every crawler.
func IsAll(name string) bool { return strings.EqualFold(name, AllAgents) || name == robots.Wildcard }

// AgentSets are sets of crawlers, by lower-case name.
type AgentSets map[string][]robots.Agent

// Lookup returns the agents that a set's or a crawler's name stands for. An unknown name is
// taken as a crawler. If it is close to a known name, typoHint is a sentence that says so.
func (sets AgentSets) Lookup(name string) (agents []robots.Agent, typoHint string, err error) {
	if set, ok := sets[strings.ToLower(name)]; ok {
		return set, "", nil
	}
	token := robots.ParseName(name).Whole
	rest := strings.TrimPrefix(name, token)
	restIsVersion := strings.HasPrefix(rest, "/") && !strings.Contains(rest, " ")
	if token == "" || rest != "" && !restIsVersion {
		return nil, "", fmt.Errorf("%s is not a crawler's name; give one name as robots.txt would, "+
			"such as Googlebot, and several as a list", words.Quote(name))
	}
	crawler, known := crawlers.Find(token)
	agents = []robots.Agent{crawler.Agent}
	if known || sets.haveMember(token) {
		return agents, "", nil
	}
	if similar := sets.similarNames(token); len(similar) > 0 {
		typoHint = fmt.Sprintf(
			"%s is not a known crawler or set; did you mean %s?",
			words.Quote(name),
			words.Or(similar),
		)
	}
	return agents, typoHint, nil
}

func (sets AgentSets) haveMember(token string) bool {
	for _, set := range sets {
		if crawlers.Contains(set, token) {
			return true
		}
	}
	return false
}

// AgentList is a list of crawlers and sets, looked up.
type AgentList struct {
	All    bool
	Agents []robots.Agent
	Names  []string // sorted, and in their standard spelling
}

// List looks up names. It refuses a probable typo: an unknown agent is judged by
// the * group, so a typo could pass where the real crawler would fail.
func (sets AgentSets) List(names ...string) (AgentList, error) {
	var list AgentList
	for _, name := range names {
		if IsAll(name) {
			list.All = true
			list.Names = append(list.Names, AllAgents)
			continue
		}
		agents, typoHint, err := sets.Lookup(name)
		if err != nil {
			return AgentList{}, err
		}
		if typoHint != "" {
			return AgentList{}, errors.New(
				typoHint + ` If you do mean it, list it in a set under "agents" in a config.`,
			)
		}
		standard := strings.ToLower(name)
		if _, isSet := sets[standard]; !isSet {
			standard = agents[0].String()
		}
		list.Agents = crawlers.Union(list.Agents, agents)
		list.Names = append(list.Names, standard)
	}
	slices.SortFunc(
		list.Names,
		func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) },
	)
	return list, nil
}

func (e *Expectation) setAgents(options Options) error {
	if e.DefaultAgents == "" {
		return nil
	}
	sets := AgentSets(crawlers.Sets())
	maps.Copy(sets, options.Sets)
	names := options.Agents
	if len(names) == 0 {
		names = []string{e.DefaultAgents}
	}
	included, err := sets.List(names...)
	if err != nil {
		return err
	}
	excluded, err := sets.List(options.ExceptAgents...)
	if err != nil {
		return err
	}
	e.Agents = crawlers.Selection{All: included.All, Agents: included.Agents, Except: excluded.Agents}
	if excluded.All || len(e.Agents.Among([]robots.Agent{robots.NewAgent()})) == 0 {
		return errors.New(
			`this expectation covers no agent, as "except_agents" takes them all out; remove some from it`,
		)
	}
	e.agentNames = included.Names
	e.exceptAgentNames = excluded.Names
	e.Who = included.describe()
	if len(excluded.Names) > 0 {
		e.Who += " except " + words.List(excluded.Names)
	}
	e.Who = cmp.Or(plainPhrases[e.Who], e.Who)
	return nil
}

// plainPhrases are for the sets in the built-in policies, whose findings are read by people who never see a config.
var plainPhrases = map[string]string{
	"the ai-training-main crawlers":                    "the main AI training crawlers",
	"the ai-training crawlers except ai-training-main": "the smaller AI training crawlers",
	"the ai-search crawlers":                           "the AI search crawlers",
}

// hasOwnAgents reports whether the agents are written differently from the kind's default.
func (e *Expectation) hasOwnAgents() bool {
	return e.DefaultAgents != "" && !slices.Equal(e.agentNames, []string{e.DefaultAgents})
}

func (l AgentList) describe() string {
	const few = 3
	switch {
	case l.All:
		return "every crawler"
	case len(l.Agents) <= few:
		return words.List(crawlers.Names(l.Agents))
	case len(l.Names) == 1:
		return "the " + l.Names[0] + " crawlers"
	}
	return words.List(l.Names)
}
