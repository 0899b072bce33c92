package repair

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/robots"
)

// spec is what one agent's rules must do after the repair: meet its goals, and
// keep the old verdict on every other URL.
type spec struct {
	prover *robots.Prover
	before *robots.Ruleset

	// Goals that allow one URL each are kept apart. There may be thousands,
	// and each needs only a verdict, not a proof.
	patternGoals []*Goal
	urlGoals     []*Goal
	allowedURLs  map[string]bool // of urlGoals
}

func newSpec(prover *robots.Prover, before *robots.Ruleset, goals []*Goal) *spec {
	s := &spec{prover: prover, before: before, allowedURLs: map[string]bool{}}
	for _, goal := range goals {
		if url, ok := goal.allowedURL(); ok {
			s.urlGoals = append(s.urlGoals, goal)
			s.allowedURLs[url] = true
		} else {
			s.patternGoals = append(s.patternGoals, goal)
		}
	}
	return s
}

func (s *spec) allGoals() []*Goal { return slices.Concat(s.patternGoals, s.urlGoals) }

// checkConsistent returns an error if some URL must be both blocked and allowed.
func (s *spec) checkConsistent() error {
	var allowGoals, blockGoals []*Goal
	for _, goal := range s.allGoals() {
		if goal.Allowed {
			allowGoals = append(allowGoals, goal)
		} else {
			blockGoals = append(blockGoals, goal)
		}
	}
	for _, block := range blockGoals {
		for _, allow := range allowGoals {
			url, overlap := s.prover.Sample(robots.Region{
				Match:  []string{block.Pattern, allow.Pattern},
				Except: slices.Concat(block.Except, allow.Except),
			})
			if overlap {
				return fmt.Errorf(
					"the policy contradicts itself: %s must be both blocked (under %s) and allowed; "+
						"add an except or except_agents to one of them",
					url, block.Pattern,
				)
			}
		}
	}
	return nil
}

// violation is a URL with the wrong verdict.
type violation struct {
	robots.Example
	goal *Goal // that it breaks; nil if its verdict should not have changed
}

// findViolation returns a URL that breaks a goal, or that changed though no goal covers it.
func (s *spec) findViolation(rules *robots.Ruleset) (violation, bool) {
	v, found := findBrokenGoal(s.prover, rules, s.allGoals())
	if found {
		return v, true
	}
	return s.findSideEffect(rules)
}

// findBrokenGoal returns a URL on which the rules break one of the goals.
func findBrokenGoal(prover *robots.Prover, rules *robots.Ruleset, goals []*Goal) (violation, bool) {
	for _, goal := range goals {
		example, found := findCounterexample(prover, rules, goal)
		if found {
			return violation{Example: example, goal: goal}, true
		}
	}
	return violation{}, false
}

// findCounterexample needs no proof for an allowed URL, of which there may be thousands.
func findCounterexample(prover *robots.Prover, rules *robots.Ruleset, goal *Goal) (robots.Example, bool) {
	if url, isOneURL := goal.allowedURL(); isOneURL {
		verdict := rules.Verdict(url)
		return robots.Example{URL: url, Verdict: verdict}, !verdict.Allowed
	}
	examples := prover.Find(rules, goal.region(), !goal.Allowed, 1)
	if len(examples) == 0 {
		return robots.Example{}, false
	}
	return examples[0], true
}

// findSideEffect returns a URL whose verdict changed though no goal covers it.
func (s *spec) findSideEffect(rules *robots.Ruleset) (violation, bool) {
	return s.findChangeOutside(rules, robots.Region{}, s.patternGoals)
}

// findChangeOutside looks for a changed verdict in the part of the region that
// the goals leave out. A URL is outside a goal if it does not match the goal's
// pattern, or if it matches one of the goal's exceptions.
func (s *spec) findChangeOutside(rules *robots.Ruleset, region robots.Region, goals []*Goal) (violation, bool) {
	if len(goals) == 0 {
		return s.findChange(rules, region)
	}
	goal := goals[0]
	unmatched := robots.Region{Match: region.Match, Except: slices.Concat(region.Except, []string{goal.Pattern})}
	v, found := s.findChangeOutside(rules, unmatched, goals[1:])
	if found {
		return v, true
	}
	for _, exception := range goal.Except {
		excepted := robots.Region{
			Match:  slices.Concat(region.Match, []string{goal.Pattern, exception}),
			Except: region.Except,
		}
		_, hasURLs := s.prover.Sample(excepted)
		if !hasURLs {
			continue
		}
		v, found = s.findChangeOutside(rules, excepted, goals[1:])
		if found {
			return v, true
		}
	}
	return violation{}, false
}

// findChange returns a URL of the region whose verdict changed, other than those of urlGoals.
func (s *spec) findChange(rules *robots.Ruleset, region robots.Region) (violation, bool) {
	if differOnlyWithin(s.before, rules, region.Except) {
		return violation{}, false
	}
	// Each allowed URL may be one difference, so one more is enough.
	for _, difference := range s.prover.Compare(s.before, rules, region, len(s.allowedURLs)+1) {
		isOneURL := difference.Pattern() == difference.URL+"$"
		intended := isOneURL && s.allowedURLs[difference.URL]
		if !intended {
			return violation{Example: difference.Example}, true
		}
	}
	return violation{}, false
}

// differOnlyWithin reports whether after is before with more rules that all lie within the patterns.
// Those match no other URL, so no other verdict can differ. This spares most repairs a search.
func differOnlyWithin(before, after *robots.Ruleset, patterns []string) bool {
	if slices.Contains(patterns, "/") {
		return true
	}
	isBeyond := func(rule *robots.Rule) bool { return !slices.ContainsFunc(patterns, rule.Within) }
	unmatched := slices.AppendSeq(make([]*robots.Rule, 0, before.Len()), before.All())
	isNext := func(rule *robots.Rule) bool {
		return len(unmatched) > 0 && unmatched[0].Pattern == rule.Pattern && unmatched[0].Allow == rule.Allow
	}
	for rule := range after.All() {
		switch {
		case isNext(rule):
			unmatched = unmatched[1:]
		case isBeyond(rule):
			return false
		}
	}
	return len(unmatched) == 0
}
