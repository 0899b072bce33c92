package robots

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// ErrUndecided means that a proof ran past its work limit. Examples found
// before that are true, but the lack of one proves nothing.
var ErrUndecided = errors.New("the rules are too intricate to decide within the work limit")

// Unlimited is a limit that asks for every example. So is any limit of zero or less.
const Unlimited = math.MaxInt32

func reachedLimit(count, limit int) bool { return limit > 0 && count >= limit }

// A Prover answers questions about all URLs at once. An empty answer is a proof
// only if [Prover.Err] is nil, so check Err after the last question.
//
// All answers of a Prover share about a second's work, so use a new one for each
// file. The zero Prover is ready to use. It is not safe for concurrent use.
type Prover struct {
	steps     int // the work done so far
	indexed   map[*Ruleset]bool
	undecided bool
	inputErr  error // of the first question that was not valid
}

// NewProver returns a prover that has done no work yet.
func NewProver() *Prover { return &Prover{} }

// Err returns an error if any answer so far may have missed an example.
// The error is [ErrUndecided] or [ErrNoAgents], or it wraps [ErrBadPattern].
func (p *Prover) Err() error {
	if p.inputErr != nil {
		return p.inputErr
	}
	if p.overLimit() || p.undecided {
		return ErrUndecided
	}
	return nil
}

// prepare validates and normalizes a caller's region. The exported methods
// call it, and the unexported ones expect its result.
func (p *Prover) prepare(region Region) Region {
	if p.inputErr == nil {
		p.inputErr = region.Validate()
	}
	return region.normalized()
}

// Sample returns some URL of the region, if it has any.
func (p *Prover) Sample(region Region) (url string, ok bool) {
	region = p.prepare(region)
	example, ok := p.search(region)
	return example.URL, ok
}

// Find returns URLs of the region that get the given verdict: one for each
// rule that decides any, starting with those that no rule matches. It returns
// at most limit URLs, or all if limit is zero or less. None means that the whole
// region gets the opposite verdict, provided that [Prover.Err] is nil.
func (p *Prover) Find(rs *Ruleset, region Region, allowed bool, limit int) []Example {
	region = p.prepare(region)
	var examples []Example
	for _, rule := range p.candidateRules(rs, region.prefix(), allowed) {
		example, found := p.findDecidedBy(rs, rule, region)
		if found {
			examples = append(examples, example)
		}
		if reachedLimit(len(examples), limit) {
			break
		}
	}
	return examples
}

// Decides returns a URL of the region on which a rule of rs wins, if there is
// one. For a nil rule, it returns a URL that no rule matches.
func (p *Prover) Decides(rs *Ruleset, rule *Rule, region Region) (Example, bool) {
	region = p.prepare(region)
	return p.findDecidedBy(rs, rule, region)
}

func (p *Prover) findDecidedBy(rs *Ruleset, rule *Rule, region Region) (Example, bool) {
	p.addIndexWork(rs)
	if p.overLimit() {
		return Example{}, false
	}
	example, found := p.search(region, decision{rules: rs, winner: rule})
	example.Verdict = rs.verdictOf(rule)
	return example, found
}

// candidateRules returns, in file order, the rules that could give the verdict
// to a path with the prefix. A leading nil stands for "no rule".
func (p *Prover) candidateRules(rs *Ruleset, prefix string, allowed bool) []*Rule {
	p.addIndexWork(rs)
	if p.overLimit() {
		return nil
	}
	var rules []*Rule
	for rule := range rs.overlapping(prefix) {
		p.addWork(stepsPerSortedRule)
		if rule.Allow == allowed {
			rules = append(rules, rule)
		}
	}
	slices.SortFunc(rules, compareByLine)
	if allowed {
		rules = slices.Insert(rules, 0, nil)
	}
	return rules
}

// compareByLine puts an implied rule after the longer rule that it comes from.
func compareByLine(a, b *Rule) int {
	if a.Line != b.Line {
		return cmp.Compare(a.Line, b.Line)
	}
	return cmp.Compare(len(b.Pattern), len(a.Pattern))
}
