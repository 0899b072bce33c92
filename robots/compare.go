package robots

// Difference is a URL to which two rulesets give opposite verdicts.
type Difference struct {
	Example         // with the verdict of the second ruleset
	Before  Verdict // that of the first
	// Removed says which rule is responsible: Before's, which the second
	// ruleset lacks, or else the second ruleset's own.
	Removed bool
}

// Compare returns a difference within the region for each rule responsible for
// any. It returns at most limit, or all if limit is zero or less. None means that
// the rulesets agree on the whole region, provided that [Prover.Err] is nil.
//
// If two rules decide one URL differently, at least one of them is missing
// from the other ruleset, or they would rank alike in both. So only added and
// removed rules need a search.
func (p *Prover) Compare(before, after *Ruleset, region Region, limit int) []Difference {
	region = p.prepare(region)
	if before == after {
		return nil
	}
	for _, rs := range []*Ruleset{before, after} {
		p.addIndexWork(rs)
		if p.overLimit() {
			return nil
		}
	}
	inBefore := p.findFirstOccurrences(before)
	inAfter := p.findFirstOccurrences(after)
	c := comparison{prover: p, region: region, before: before, after: after, inBefore: inBefore, inAfter: inAfter}
	var differences []Difference
	for rule := range after.All() {
		difference, found := c.causedByAdding(rule)
		if found {
			differences = append(differences, difference)
		}
		if reachedLimit(len(differences), limit) {
			return differences
		}
	}
	for rule := range before.All() {
		difference, found := c.causedByRemoving(rule)
		if found {
			differences = append(differences, difference)
		}
		if reachedLimit(len(differences), limit) {
			return differences
		}
	}
	return differences
}

// comparison is the state of one call to Compare.
type comparison struct {
	prover            *Prover
	region            Region
	before, after     *Ruleset
	inBefore, inAfter firstOccurrences
}

// causedByAdding returns a difference that a rule of the second ruleset is responsible for.
func (c *comparison) causedByAdding(rule *Rule) (Difference, bool) {
	if c.inBefore.has(rule) || c.inAfter.isRepeat(rule) {
		return Difference{}, false
	}
	// A stronger rule that is still there would win in both rulesets.
	couldLose := func(old *Rule) bool { return rule.Outranks(old) || !c.inAfter.has(old) }
	return c.prover.findDisagreement(decision{rules: c.after, winner: rule}, c.before, c.region, couldLose)
}

// causedByRemoving returns a difference that a rule of the first ruleset is responsible for.
func (c *comparison) causedByRemoving(rule *Rule) (Difference, bool) {
	if c.inAfter.has(rule) || c.inBefore.isRepeat(rule) {
		return Difference{}, false
	}
	// If an added rule decides the URL now, causedByAdding reports that rule.
	wasOutranked := func(current *Rule) bool {
		return current == nil || rule.Outranks(current) && c.inBefore.has(current)
	}
	d, found := c.prover.findDisagreement(decision{rules: c.before, winner: rule}, c.after, c.region, wasOutranked)
	// The search went from the second ruleset to the first.
	d.Before, d.Verdict = d.Verdict, d.Before
	d.Removed = true
	return d, found
}

// ruleKey is a rule without its place in the file.
type ruleKey struct {
	pattern string
	allow   bool
}

func keyOf(rule *Rule) ruleKey { return ruleKey{pattern: rule.Pattern, allow: rule.Allow} }

// firstOccurrences holds the first of each set of equal rules in a ruleset.
type firstOccurrences map[ruleKey]*Rule

func (f firstOccurrences) has(rule *Rule) bool { return f[keyOf(rule)] != nil }

func (f firstOccurrences) isRepeat(rule *Rule) bool { return f[keyOf(rule)] != rule }

func (p *Prover) findFirstOccurrences(rs *Ruleset) firstOccurrences {
	p.addWork(stepsPerHashedRule * rs.size)
	first := make(firstOccurrences, rs.size)
	for rule := range rs.All() {
		if !first.has(rule) {
			first[keyOf(rule)] = rule
		}
	}
	return first
}

// OrderMatters returns a URL that a crawler obeying the first matching line
// would treat differently, with that crawler's verdict as Before.
func (p *Prover) OrderMatters(rs *Ruleset) (Difference, bool) {
	firstMatch := rs.FirstMatch()
	weakest := map[bool]*Rule{} // of the rules so far, by Rule.Allow
	for rule := range rs.All() {
		opposite := weakest[!rule.Allow]
		if opposite != nil && rule.Outranks(opposite) {
			isEarlierAndWeaker := func(other *Rule) bool {
				return other != nil && other.Line < rule.Line && rule.Outranks(other)
			}
			d, found := p.findDisagreement(decision{rules: rs, winner: rule}, firstMatch, Region{}, isEarlierAndWeaker)
			if found {
				return d, true
			}
		}
		same := weakest[rule.Allow]
		if same == nil || same.Outranks(rule) {
			weakest[rule.Allow] = rule
		}
	}
	return Difference{}, false
}

// findDisagreement returns a URL of the region for which the decision holds, and
// on which an eligible rule of other gives the opposite verdict. That verdict is Before.
func (p *Prover) findDisagreement(
	own decision, other *Ruleset, region Region, eligible func(*Rule) bool,
) (Difference, bool) {
	rule := own.winner
	prefix := literalPrefix(rule.Pattern)
	if !prefixesOverlap(prefix, region.prefix()) {
		return Difference{}, false
	}
	p.addIndexWork(other)
	if p.overLimit() {
		return Difference{}, false
	}

	// The winner on the rule's most general path matches all of the rule's paths.
	// It is the likeliest to disagree, and any other rule must outrank it to win.
	covering, steps := other.winner(mostGeneralPath(rule.Pattern))
	p.addWork(steps)
	if covering.Allows() != rule.Allow && eligible(covering) {
		difference, found := p.findBoth(own, decision{rules: other, winner: covering}, region)
		if found {
			return difference, true
		}
	}

	_, everWins := p.findDecidedBy(own.rules, rule, region)
	if !everWins {
		return Difference{}, false
	}
	for candidate := range other.overlapping(prefix) {
		p.addWork(stepsPerScannedRule)
		couldDisagree := candidate.Allow != rule.Allow && other.outranks(candidate, covering)
		if p.overLimit() || !couldDisagree || !eligible(candidate) {
			continue
		}
		difference, found := p.findBoth(own, decision{rules: other, winner: candidate}, region)
		if found {
			return difference, true
		}
	}
	return Difference{}, false
}

// findBoth returns a URL of the region for which both decisions hold.
func (p *Prover) findBoth(after, before decision, region Region) (Difference, bool) {
	example, found := p.search(region, after, before)
	if !found {
		return Difference{}, false
	}
	example.Verdict = after.rules.verdictOf(after.winner)
	return Difference{Example: example, Before: before.rules.verdictOf(before.winner)}, true
}
