package robots

import (
	"encoding/binary"
	"slices"
	"strings"
)

var noRules = &Ruleset{}

// Rules returns the rules that the agent obeys. The result is never nil.
func (f *File) Rules(agent Agent) *Ruleset {
	if f.Unreachable() {
		return f.unreachableRules
	}
	for _, token := range agent.Tokens {
		if rules := f.lookUp(bareName(token)); rules != nil {
			return rules
		}
	}
	if agent.IgnoresWildcard {
		return noRules
	}
	if rules := f.lookUp(Wildcard); rules != nil {
		return rules
	}
	return noRules
}

// Names reports whether some group names the crawler with this token.
// A version, or the rest of a User-Agent header, is ignored.
func (f *File) Names(token string) bool { return f.lookUp(bareName(token)) != nil }

// ShareRulesets makes Rules return the same *Ruleset for all agents that obey the
// same groups, so that callers can use it as a map key. Without this call, the
// first few results of Rules are not shared.
func (f *File) ShareRulesets() {
	if f != nil {
		f.rulesets.get(f.buildRulesets)
	}
}

// Audience is a ruleset and the agents that obey it.
type Audience struct {
	Rules  *Ruleset
	Agents []Agent
}

// Audiences sorts agents by the groups they obey, in order of first appearance,
// so that work on a ruleset is done once for all of its agents.
func (f *File) Audiences(agents []Agent) []Audience {
	f.ShareRulesets()
	var audiences []Audience
	positions := map[*Ruleset]int{}
	for _, agent := range agents {
		rules := f.Rules(agent)
		i, found := positions[rules]
		if !found {
			i = len(audiences)
			positions[rules] = i
			audiences = append(audiences, Audience{Rules: rules})
		}
		audiences[i].Agents = append(audiences[i].Agents, agent)
	}
	return audiences
}

// rulesetsByName has lower-case keys. Names that have the same groups share one Ruleset.
type rulesetsByName map[string]*Ruleset

// lookUp returns the merged groups that have the name, or nil.
func (f *File) lookUp(name string) *Ruleset {
	if f == nil {
		return nil
	}
	const scansBeforeTable = 2
	table := f.rulesets.getAfter(scansBeforeTable, f.buildRulesets)
	if table == nil {
		return f.scanGroups(name)
	}
	// The buffer stays on the stack, so a look-up does not allocate.
	var buffer [64]byte
	key := appendLower(buffer[:0], name)
	return (*table)[string(key)]
}

func (f *File) scanGroups(name string) *Ruleset {
	hasName := func(n Name) bool { return n.equals(name) }
	var groups []*Group
	for i := range f.groups {
		if slices.ContainsFunc(f.groups[i].Names, hasName) {
			groups = append(groups, &f.groups[i])
		}
	}
	if groups == nil {
		return nil
	}
	return mergeGroups(groups)
}

func (f *File) buildRulesets() *rulesetsByName {
	groupsByName := f.groupsByName()
	table := make(rulesetsByName, len(groupsByName))
	shared := make(map[string]*Ruleset, len(f.groups))
	var key []byte // identifies a list of groups by their line numbers
	for name, groups := range groupsByName {
		key = key[:0]
		for _, group := range groups {
			key = binary.AppendVarint(key, int64(group.Line()))
		}
		rules := shared[string(key)]
		if rules == nil {
			rules = mergeGroups(groups)
			shared[string(key)] = rules
		}
		table[name] = rules
	}
	return &table
}

// groupsByName returns the groups of each lower-case name, in file order.
func (f *File) groupsByName() map[string][]*Group {
	byName := make(map[string][]*Group, len(f.groups))
	add := func(name string, group *Group) {
		key := strings.ToLower(name)
		groups := byName[key]
		alreadyAdded := len(groups) > 0 && groups[len(groups)-1] == group
		if key != "" && !alreadyAdded {
			byName[key] = append(groups, group)
		}
	}
	for i := range f.groups {
		group := &f.groups[i]
		for _, name := range group.Names {
			add(name.Token, group)
			if name.Whole != name.Token {
				add(name.Whole, group)
			}
		}
	}
	return byName
}

func appendLower(dst []byte, s string) []byte {
	for _, b := range []byte(s) {
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		dst = append(dst, b)
	}
	return dst
}
