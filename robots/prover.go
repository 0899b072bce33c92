package robots

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// ErrUndecided means that a proof ran past its work bound. Examples found
// before that are true, but the lack of one proves nothing.
var ErrUndecided = errors.New("the rules are too intricate to decide within the work limit")

// Work is counted in steps of roughly a nanosecond, not timed, so that results
// do not depend on the machine.
const (
	maxWork      = 1_000_000_000
	stepsPerNode = 150
	stepsPerRule = 500 // to list and index a rule; this also bounds the memory of indexes
)

// Unlimited is the limit that asks for every example.
const Unlimited = math.MaxInt32

// Region is the URLs that match every pattern of Match and none of Except.
// Patterns are in the form that [Escape] gives. The zero Region is every URL.
type Region struct {
	Match  []string
	Except []string
}

// Has reports whether an escaped path lies in the region.
func (r Region) Has(path string) bool {
	return !slices.ContainsFunc(r.Match, func(p string) bool { return !Match(p, path) }) &&
		!slices.ContainsFunc(r.Except, func(p string) bool { return Match(p, path) })
}

// prefix returns what every URL in the region starts with.
func (r Region) prefix() string {
	longest := ""
	for _, pattern := range r.Match {
		if prefix := literalPrefix(pattern); len(prefix) > len(longest) {
			longest = prefix
		}
	}
	return longest
}

// A Prover answers questions about all URLs at once. All its answers share one
// work bound; check Err after the last. It is not safe for concurrent use.
type Prover struct {
	work      int
	undecided bool
	paidFor   map[*Ruleset]bool
}

// NewProver returns a prover with about a second's work to spend.
func NewProver() *Prover { return &Prover{work: maxWork} }

// Err returns [ErrUndecided] if any answer so far may have missed an example.
func (p *Prover) Err() error {
	if p.work < 0 || p.undecided {
		return ErrUndecided
	}
	return nil
}

func (p *Prover) spend(steps int) bool {
	p.work -= steps
	return p.work >= 0
}

// admit charges for a large ruleset once. Small files can merge their groups
// into a great many large rulesets.
func (p *Prover) admit(rs *Ruleset) bool {
	const small = 64
	if rs.size <= small || p.paidFor[rs] {
		return p.work >= 0
	}
	if p.paidFor == nil {
		p.paidFor = map[*Ruleset]bool{}
	}
	p.paidFor[rs] = true
	return p.spend(rs.size * stepsPerRule)
}

// Sample returns some URL of the region, if it has any.
func (p *Prover) Sample(region Region) (url string, ok bool) {
	example, ok := p.search(region)
	return example.URL, ok
}

// Find returns URLs of the region that get the given verdict: one for each
// rule that decides any, up to limit, starting with those that no rule
// matches. None means that the whole region gets the opposite verdict.
func (p *Prover) Find(rs *Ruleset, region Region, allowed bool, limit int) []Example {
	var examples []Example
	for _, rule := range p.deciders(rs, region.prefix(), allowed) {
		if example, ok := p.Decides(rs, rule, region); ok {
			if examples = append(examples, example); len(examples) == limit {
				break
			}
		}
	}
	return examples
}

// Decides returns a URL of the region on which the rule wins, if there is one.
func (p *Prover) Decides(rs *Ruleset, rule *Rule, region Region) (Example, bool) {
	if !p.admit(rs) {
		return Example{}, false
	}
	example, ok := p.search(region, decision{rs, rule})
	example.Verdict = rs.verdictBy(rule)
	return example, ok
}

// deciders returns, in file order, what could give the verdict to a path with
// the prefix. A leading nil stands for "no rule".
func (p *Prover) deciders(rs *Ruleset, prefix string, allowed bool) []*Rule {
	if !p.admit(rs) {
		return nil
	}
	var rules []*Rule
	for rule := range rs.overlapping(prefix) {
		if p.spend(32); rule.Allow == allowed {
			rules = append(rules, rule)
		}
	}
	slices.SortFunc(rules, func(a, b *Rule) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(len(b.Pattern), len(a.Pattern)))
	})
	if allowed {
		rules = slices.Insert(rules, 0, nil)
	}
	return rules
}
