package robots

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Rules returns the rules that the agent obeys.
func (f *File) Rules(agent Agent) *Ruleset {
	for _, token := range agent.Tokens {
		if rules := f.lookUp(token); rules != nil {
			return rules
		}
	}
	if !agent.IgnoresWildcard {
		if rules := f.lookUp(Wildcard); rules != nil {
			return rules
		}
	}
	return unrestricted
}

// Names reports whether some group addresses the token.
func (f *File) Names(token string) bool { return f.lookUp(token) != nil }

// ShareRulesets makes Rules return one *Ruleset for all agents that obey the same
// groups, so that callers can use it as a key. It otherwise starts to after a few calls.
func (f *File) ShareRulesets() { f.directory.force(f.buildDirectory) }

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
	places := map[*Ruleset]int{}
	for _, agent := range agents {
		rules := f.Rules(agent)
		place, ok := places[rules]
		if !ok {
			place, places[rules] = len(audiences), len(audiences)
			audiences = append(audiences, Audience{Rules: rules})
		}
		audiences[place].Agents = append(audiences[place].Agents, agent)
	}
	return audiences
}

var unrestricted = &Ruleset{}

// directory finds a token's rules by its lower-case spelling. Tokens that the
// same groups name share one Ruleset.
type directory map[string]*Ruleset

// lookUp returns the merged groups that name the token, or nil.
func (f *File) lookUp(token string) *Ruleset {
	// A scan is quick, but its Ruleset is made anew each time and never gets an index.
	const fewLookUps = 2
	if dir := f.directory.after(fewLookUps, f.buildDirectory); dir != nil {
		var buffer [64]byte
		return (*dir)[string(appendLower(buffer[:0], token))]
	}
	var groups []*Group
	for i := range f.groups {
		if slices.ContainsFunc(f.groups[i].Names, func(n Name) bool { return n.Is(token) }) {
			groups = append(groups, &f.groups[i])
		}
	}
	if groups == nil {
		return nil
	}
	return newRuleset(groups)
}

func (f *File) buildDirectory() *directory {
	groupsOf := make(map[string][]*Group, len(f.groups))
	for i := range f.groups {
		group := &f.groups[i]
		for _, name := range group.Names {
			for _, token := range slices.Compact([]string{name.Token, name.Whole}) {
				token = strings.ToLower(token)
				if known := groupsOf[token]; token != "" && (known == nil || known[len(known)-1] != group) {
					groupsOf[token] = append(known, group)
				}
			}
		}
	}
	dir := make(directory, len(groupsOf))
	shared := make(map[string]*Ruleset, len(f.groups))
	var key []byte
	for token, groups := range groupsOf {
		key = key[:0]
		for _, group := range groups {
			key = binary.AppendVarint(key, int64(group.Line()))
		}
		rules := shared[string(key)]
		if rules == nil {
			rules = newRuleset(groups)
			shared[string(key)] = rules
		}
		dir[token] = rules
	}
	return &dir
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
