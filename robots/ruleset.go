package robots

import (
	"iter"
	"sort"
	"strings"
)

// Ruleset is the merged groups that one agent obeys.
type Ruleset struct {
	groups     []*Group
	size       int
	firstMatch bool
	index      deferred[index]
}

func newRuleset(groups []*Group) *Ruleset {
	rs := &Ruleset{groups: groups}
	for _, group := range groups {
		rs.size += len(group.Rules)
	}
	return rs
}

// NewRuleset returns the ruleset of a group with these rules, in this order.
// Their Line becomes their position, counted from 1.
func NewRuleset(rules []Rule) *Ruleset {
	group := &Group{Names: []Name{ParseName(Wildcard)}, Rules: make([]Rule, 0, len(rules))}
	for i, rule := range rules {
		group.Rules = appendRule(group.Rules, rule.Allow, rule.Pattern, i+1)
	}
	return newRuleset([]*Group{group})
}

// Groups returns the groups in file order; none if no group applies.
func (rs *Ruleset) Groups() []*Group { return rs.groups }

// Len returns the number of rules.
func (rs *Ruleset) Len() int { return rs.size }

// All yields the rules in file order.
func (rs *Ruleset) All() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, group := range rs.groups {
			for i := range group.Rules {
				if !yield(&group.Rules[i]) {
					return
				}
			}
		}
	}
}

// FirstMatch returns the same rules as read by a crawler that obeys the first
// line that matches, as the 1996 draft of the standard prescribed.
func (rs *Ruleset) FirstMatch() *Ruleset {
	return &Ruleset{groups: rs.groups, size: rs.size, firstMatch: true}
}

// Verdict is the answer for one agent and one URL.
type Verdict struct {
	Allowed bool
	Rule    *Rule  // the rule that decides; nil if none matches
	Group   *Group // the rule's group, else the agent's first; nil if it has none
}

// Line returns the number of the deciding line, or 0 if no rule matches.
func (v Verdict) Line() int {
	if v.Rule == nil {
		return 0
	}
	return int(v.Rule.Line)
}

// Verdict says whether a URL, or a path with its query, may be fetched.
func (rs *Ruleset) Verdict(url string) Verdict {
	rule, _ := rs.decide(Path(url))
	return rs.verdictBy(rule)
}

func (rs *Ruleset) verdictBy(rule *Rule) Verdict {
	v := Verdict{Allowed: rule.Allows(), Rule: rule}
	if len(rs.groups) > 0 {
		line := v.Line()
		v.Group = rs.groups[sort.Search(len(rs.groups)-1, func(i int) bool { return rs.groups[i].LastLine >= line })]
	}
	return v
}

// outranks is [Rule.Outranks] under the ruleset's own order of precedence.
func (rs *Ruleset) outranks(a, b *Rule) bool {
	if rs.firstMatch && a != nil && b != nil && a.Line != b.Line {
		return a.Line < b.Line
	}
	return a.Outranks(b)
}

// decide returns the winning rule for an escaped path, and a rough count of
// the steps it took, by which proofs measure their work.
func (rs *Ruleset) decide(path string) (best *Rule, steps int) {
	if index := rs.indexed(); index != nil {
		return index.decide(rs, path)
	}
	for _, group := range rs.groups {
		for i := range group.Rules {
			if rule := &group.Rules[i]; mayMatch(rule.Pattern, path) && Match(rule.Pattern, path) && rs.outranks(rule, best) {
				best = rule
			}
		}
	}
	return best, rs.size * matchSteps(path)
}

func matchSteps(path string) int { return 8 + len(path)/8 }

// indexed returns the index, or nil while scanning is the cheaper way.
func (rs *Ruleset) indexed() *index {
	const fewRules, fewQuestions = 16, 64
	if rs.size <= fewRules {
		return nil
	}
	return rs.index.after(fewQuestions, func() *index { return newIndex(rs) })
}

// overlapping yields the rules whose literal prefix does not conflict with
// prefix: only those can match a path that starts with it.
func (rs *Ruleset) overlapping(prefix string) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		if index := rs.indexed(); index != nil {
			index.overlapping(prefix, yield)
			return
		}
		for rule := range rs.All() {
			if compatible(literalPrefix(rule.Pattern), prefix) && !yield(rule) {
				return
			}
		}
	}
}

func compatible(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }
