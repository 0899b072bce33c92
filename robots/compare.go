package robots

import (
	"cmp"
	"slices"
)

// Difference is a URL to which two rulesets give opposite verdicts.
type Difference struct {
	Example         // with the verdict of the second ruleset
	Before  Verdict // that of the first
	// Removed says which rule is responsible: Before's, which the second
	// ruleset lacks, or else the second ruleset's own.
	Removed bool
}

// Compare returns a difference within the region for each rule responsible for
// any, up to limit. None means that the rulesets agree on the whole region.
//
// If two rules decide one URL differently, at least one of them is missing
// from the other ruleset, or they would rank alike in both. So only added and
// removed rules need a search.
func (p *Prover) Compare(before, after *Ruleset, region Region, limit int) []Difference {
	if before == after || limit <= 0 || !p.admit(before) || !p.admit(after) {
		return nil
	}
	inBefore, inAfter := p.distinct(before), p.distinct(after)
	var differences []Difference
	for rule := range after.All() {
		if len(differences) < limit && inBefore[rule.identity()] == nil && inAfter[rule.identity()] == rule {
			// A stronger rival that is still there would win in both.
			beatable := func(rival *Rule) bool { return rule.Outranks(rival) || inAfter[rival.identity()] == nil }
			if example, rival, ok := p.contest(after, rule, before, region, beatable); ok {
				differences = append(differences, Difference{Example: example, Before: before.verdictBy(rival)})
			}
		}
	}
	// A URL that an added rule decides has been put down to that rule.
	for rule := range before.All() {
		if len(differences) < limit && inAfter[rule.identity()] == nil && inBefore[rule.identity()] == rule {
			kept := func(rival *Rule) bool {
				return rival == nil || rule.Outranks(rival) && inBefore[rival.identity()] != nil
			}
			if example, rival, ok := p.contest(before, rule, after, region, kept); ok {
				was := example.Verdict
				example.Verdict = after.verdictBy(rival)
				differences = append(differences, Difference{Example: example, Before: was, Removed: true})
			}
		}
	}
	return differences
}

// OrderMatters returns a URL that a crawler obeying the first matching line
// would treat differently, with that crawler's verdict as Before.
func (p *Prover) OrderMatters(rs *Ruleset) (Difference, bool) {
	first := rs.FirstMatch()
	var shortest [2]*Rule // the weakest Disallow and Allow so far
	for rule := range rs.All() {
		own, opposite := &shortest[0], shortest[1]
		if rule.Allow {
			own, opposite = &shortest[1], shortest[0]
		}
		if opposite != nil && rule.Outranks(opposite) {
			overruled := func(rival *Rule) bool { return rival != nil && rival.Line < rule.Line && rule.Outranks(rival) }
			if example, rival, ok := p.contest(rs, rule, first, Region{}, overruled); ok {
				return Difference{Example: example, Before: first.verdictBy(rival)}, true
			}
		}
		if *own == nil || (*own).Outranks(rule) {
			*own = rule
		}
	}
	return Difference{}, false
}

// contest finds a URL that rule decides in rs, while an eligible rival gives
// the opposite verdict in other.
func (p *Prover) contest(rs *Ruleset, rule *Rule, other *Ruleset, region Region, eligible func(*Rule) bool) (Example, *Rule, bool) {
	prefix := literalPrefix(rule.Pattern)
	if !compatible(prefix, region.prefix()) || !p.admit(other) {
		return Example{}, nil, false
	}
	// What decides the rule's loosest path matches all its paths. It is the
	// likeliest rival, and any other rival must outrank it.
	cover, steps := other.decide(loosest(rule.Pattern))
	p.spend(steps)
	try := func(rival *Rule) (Example, bool) {
		example, ok := p.search(region, decision{rs, rule}, decision{other, rival})
		example.Verdict = rs.verdictBy(rule)
		return example, ok
	}
	if cover.Allows() != rule.Allow && eligible(cover) {
		if example, ok := try(cover); ok {
			return example, cover, true
		}
	}
	if _, wins := p.Decides(rs, rule, region); !wins {
		return Example{}, nil, false
	}
	for rival := range other.overlapping(prefix) {
		if p.spend(8) && rival.Allow != rule.Allow && other.outranks(rival, cover) && eligible(rival) {
			if example, ok := try(rival); ok {
				return example, rival, true
			}
		}
	}
	return Example{}, nil, false
}

// identity returns the rule without its place in the file.
func (r *Rule) identity() Rule { return Rule{Pattern: r.Pattern, Allow: r.Allow} }

// distinct maps each rule's identity to its first occurrence.
func (p *Prover) distinct(rs *Ruleset) map[Rule]*Rule {
	p.spend(64 * rs.size)
	rules := make(map[Rule]*Rule, rs.size)
	for rule := range rs.All() {
		rules[rule.identity()] = cmp.Or(rules[rule.identity()], rule)
	}
	return rules
}

// Change is a difference between two files, and the agents that meet it.
type Change struct {
	Difference
	Agents []Agent
}

// Diff returns what two files do differently for the agents: a change for each
// rule responsible, up to limit. See [File.Declarations] for what else can differ.
func (p *Prover) Diff(before, after *File, agents []Agent, limit int) []Change {
	type cause struct {
		url      string
		was, now *Rule
	}
	var changes []Change
	places := map[cause]int{}
	for _, old := range before.Audiences(agents) {
		for _, now := range after.Audiences(old.Agents) {
			for _, d := range p.Compare(old.Rules, now.Rules, Region{}, limit-len(changes)) {
				// Each change lists its agents, and many of both would be too much to tell.
				if !p.spend(stepsPerNode * len(now.Agents)) {
					return changes
				}
				key := cause{d.URL, d.Before.Rule, d.Verdict.Rule}
				if place, ok := places[key]; ok {
					changes[place].Agents = append(changes[place].Agents, now.Agents...)
					continue
				}
				places[key] = len(changes)
				changes = append(changes, Change{Difference: d, Agents: slices.Clip(now.Agents)})
			}
		}
	}
	return changes
}
