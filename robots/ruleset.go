package robots

import (
	"iter"
	"sort"
)

// Ruleset is the merged groups that one agent obeys. The zero Ruleset allows everything.
type Ruleset struct {
	groups     []*Group
	size       int
	firstMatch bool
	index      lazy[index]
}

// NewRuleset returns the ruleset of a group with these rules, in this order.
// Their Line becomes their position, counted from 1.
//
// The pattern of a rule without a Line goes through [NormalizePattern]. A rule
// with a Line comes from a file and keeps the meaning that it has there, even
// if it matches nothing (see [Rule.CanMatch]).
func NewRuleset(rules []Rule) *Ruleset {
	numbered := make([]Rule, 0, len(rules))
	for i, rule := range rules {
		pattern := rule.Pattern
		if rule.Line == 0 {
			pattern = NormalizePattern(pattern)
		}
		numbered = appendRule(numbered, rule.Allow, pattern, i+1)
	}
	return wildcardRuleset(numbered)
}

// wildcardRuleset returns the ruleset of a "*" group that is not in any file.
func wildcardRuleset(rules []Rule) *Ruleset {
	group := &Group{Names: []Name{ParseName(Wildcard)}, Rules: rules}
	return mergeGroups([]*Group{group})
}

func mergeGroups(groups []*Group) *Ruleset {
	rs := &Ruleset{groups: groups}
	for _, group := range groups {
		rs.size += len(group.Rules)
	}
	return rs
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

// Line returns the number of the deciding line, or 0 if no line decides.
func (v Verdict) Line() int {
	if v.Rule == nil {
		return 0
	}
	return int(v.Rule.Line)
}

// Verdict says whether a URL, or a path with its query, may be fetched.
func (rs *Ruleset) Verdict(url string) Verdict {
	rule, _ := rs.winner(Path(url))
	return rs.verdictOf(rule)
}

// verdictOf returns the verdict on a URL that the rule decides.
func (rs *Ruleset) verdictOf(rule *Rule) Verdict {
	verdict := Verdict{Allowed: rule.Allows(), Rule: rule}
	verdict.Group = rs.groupAt(verdict.Line())
	return verdict
}

// groupAt returns the first group that ends at or after the line, or else the last group.
func (rs *Ruleset) groupAt(line int) *Group {
	if len(rs.groups) == 0 {
		return nil
	}
	last := len(rs.groups) - 1
	i := sort.Search(last, func(i int) bool { return rs.groups[i].LastLine >= line })
	return rs.groups[i]
}

// outranks is [Rule.Outranks] under the ruleset's own order of precedence.
func (rs *Ruleset) outranks(a, b *Rule) bool {
	if rs.firstMatch && a != nil && b != nil && a.Line != b.Line {
		return a.Line < b.Line
	}
	return a.Outranks(b)
}

// winner returns the rule that decides an escaped path, or nil. It also returns
// a rough count of the steps it took, by which proofs measure their work.
func (rs *Ruleset) winner(path string) (best *Rule, steps int) {
	index := rs.indexIfUseful()
	if index != nil {
		return index.winner(rs, path)
	}
	for _, group := range rs.groups {
		for i := range group.Rules {
			rule := &group.Rules[i]
			if !mayMatch(rule.Pattern, path) {
				continue
			}
			if match(rule.Pattern, path) && rs.outranks(rule, best) {
				best = rule
			}
		}
	}
	return best, rs.size * stepsPerMatch(path)
}

// indexIfUseful returns the index, or nil while a linear scan is faster.
func (rs *Ruleset) indexIfUseful() *index {
	const (
		maxRulesToScan   = 16
		scansBeforeIndex = 64
	)
	if rs.size <= maxRulesToScan {
		return nil
	}
	return rs.index.getAfter(scansBeforeIndex, func() *index { return newIndex(rs) })
}

// overlapping yields the rules whose literal prefix does not conflict with
// prefix. Only those can match a path that starts with it.
func (rs *Ruleset) overlapping(prefix string) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		index := rs.indexIfUseful()
		if index != nil {
			index.overlapping(prefix, yield)
			return
		}
		for rule := range rs.All() {
			if !prefixesOverlap(literalPrefix(rule.Pattern), prefix) {
				continue
			}
			if !yield(rule) {
				return
			}
		}
	}
}
