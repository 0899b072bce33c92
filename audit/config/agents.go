package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

const allAgents = "all"

// readSets reads the user's agent sets. A set may use the ones above it.
func (l *loader) readSets(node *yaml.Node) {
	entries := l.entries(node, "agents")
	for i, e := range entries {
		var members []robots.Agent
		for _, item := range l.list(e.value) {
			name := l.text(item)
			agents, slip, err := Agents(name, l.sets)
			switch {
			case name == "":
			case err != nil:
				l.fail(item, "%s", err)
			case isAll(name):
				l.fail(item, "a set cannot hold %s; write it in the expectation's \"agents\"", words.Quote(name))
			case slices.ContainsFunc(entries[i+1:], func(later entry) bool { return later.name == strings.ToLower(name) }):
				l.fail(item, "the set %s is defined further down; move it above this one", words.Quote(name))
			case slip != "":
				l.config.Hints = append(l.config.Hints, l.problem(item, "%s", slip))
			}
			members = crawlers.Union(members, agents)
		}
		if isEmpty(e.value) || isAll(e.name) {
			l.fail(e.key, "the set %s needs at least one agent, and a name other than \"all\"", words.Quote(e.name))
		}
		l.sets[e.name] = members
	}
}

// agents reads a list of agents and sets, and returns its names in a stable form.
func (l *loader) agents(node *yaml.Node) (all bool, agents []robots.Agent, written []string) {
	for _, item := range l.list(node) {
		name := l.text(item)
		members, slip, err := Agents(name, l.sets)
		switch {
		case name == "":
			continue
		case isAll(name):
			all, name, members = true, allAgents, nil
		case err != nil:
			l.fail(item, "%s", err)
		case slip != "":
			// An unknown agent is judged by the * group, so a slip could pass for the real one.
			l.fail(item, "%s If you do mean it, list it in a set under \"agents\" in a config.", slip)
		case len(members) != 1 || l.sets[strings.ToLower(name)] != nil:
			name = strings.ToLower(name)
		default:
			name = members[0].String()
		}
		agents, written = crawlers.Union(agents, members), append(written, name)
	}
	return all, agents, written
}

func isAll(name string) bool { return strings.EqualFold(name, allAgents) || name == robots.Wildcard }

// Agents returns the agents that a set's or crawler's name stands for. If the
// name is unknown but close to a known one, slip says so.
func Agents(name string, sets map[string][]robots.Agent) (agents []robots.Agent, slip string, err error) {
	if set, ok := sets[strings.ToLower(name)]; ok {
		return set, "", nil
	}
	token := robots.ParseName(name).Whole
	if version := strings.TrimPrefix(name, token); token == "" || version != "" && (version[0] != '/' || strings.Contains(version, " ")) {
		return nil, "", fmt.Errorf("%s is not a crawler's name; give one name as robots.txt would, such as Googlebot, and several as a list", words.Quote(name))
	}
	crawler, known := crawlers.Find(token)
	for _, set := range sets {
		known = known || crawlers.Contains(set, token)
	}
	if known {
		return []robots.Agent{crawler.Agent}, "", nil
	}
	if meant := meantFor(token, sets); meant != nil {
		slip = fmt.Sprintf("%s is not a known crawler or set; did you mean %s?", words.Quote(name), words.Or(meant))
	}
	return []robots.Agent{crawler.Agent}, slip, nil
}

// meantFor returns, in quotes, the names that an unknown one may have been meant
// as: a near spelling, the sets that it describes, or a company's crawlers.
func meantFor(token string, sets map[string][]robots.Agent) (meant []string) {
	if near, ok := words.Nearest(token, slices.Concat(names(sets), crawlers.Tokens(), []string{allAgents})); ok && isSlip(token, near) {
		return []string{words.Quote(near)}
	}
	lower := strings.ToLower(token)
	if slices.Contains([]string{"any", "everyone", "everything", "every", "bots", "crawlers", "robots", "all-bots"}, lower) {
		return []string{words.Quote(allAgents)}
	}
	for _, set := range names(sets) {
		kind, _, _ := strings.Cut(set, "-")
		if slices.Contains([]string{kind, kind + "-bots", kind + "-crawlers", kind + "-agents"}, lower) {
			meant = append(meant, words.Quote(set))
		}
	}
	for _, c := range crawlers.All() {
		if own := strings.ToLower(c.String()); c.Set != "" && (strings.EqualFold(c.Operator, token) || own == lower+"bot" || own == lower+"-user") {
			meant = append(meant, words.Quote(c.String()))
		}
	}
	return meant
}

// isSlip is stricter than words.Nearest: short names that end in "bot" are all
// near each other.
func isSlip(typed, known string) bool {
	a, b := []byte(strings.ToLower(typed)), []byte(strings.ToLower(known))
	oneEdit := levenshtein.ComputeDistance(string(a), string(b)) <= 1
	slices.Sort(a)
	slices.Sort(b)
	const longName = 9
	return oneEdit || slices.Equal(a, b) || min(len(a), len(b)) >= longName
}
