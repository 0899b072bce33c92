package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// solver finds the rules to add to one ruleset. It repeats one step: prove the
// rules so far, and answer the counterexample with a rule that outranks it.
type solver struct {
	*spec
	base []robots.Rule // the rules to add to

	// mayHaveSideEffects is set if an added rule could match a URL outside the goals.
	mayHaveSideEffects bool
}

// solve returns the rules to add to base so that they meet the spec. None of them is redundant.
func solve(target *spec, base []robots.Rule) ([]robots.Rule, error) {
	if err := target.checkConsistent(); err != nil {
		return nil, err
	}
	s := solver{
		spec:               target,
		base:               base,
		mayHaveSideEffects: slices.ContainsFunc(target.patternGoals, rulesMayExceedGoal),
	}
	if !s.mayHaveSideEffects && len(target.urlGoals) == 0 {
		s.base = rulesThatMayMatch(base, target.patternGoals)
	}
	added, err := s.solvePatternGoals()
	if err != nil {
		return nil, err
	}
	return s.solveURLGoals(added)
}

// rulesMayExceedGoal reports whether a rule added for the goal could match a URL outside it.
// Added patterns lie inside the goal's pattern, but they may cover its exceptions,
// and an Allow for an index page allows its folder too.
func rulesMayExceedGoal(goal *Goal) bool {
	allowsIndexPage := goal.Allowed && strings.Contains(goal.Pattern, "/index.htm")
	return len(goal.Except) > 0 || allowsIndexPage
}

// rulesThatMayMatch leaves out the rules that start unlike every goal. Most do, and each round would copy them.
func rulesThatMayMatch(rules []robots.Rule, goals []*Goal) []robots.Rule {
	var kept []robots.Rule
	for _, rule := range rules {
		startsAlike := func(goal *Goal) bool { return mayStartAlike(rule.Pattern, goal.Pattern) }
		if slices.ContainsFunc(goals, startsAlike) {
			kept = append(kept, rule)
		}
	}
	return kept
}

// mayStartAlike reports whether two patterns agree until one of them ends or has a wildcard.
func mayStartAlike(a, b string) bool {
	for i := range min(len(a), len(b)) {
		if a[i] == '*' || b[i] == '*' || a[i] == '$' || b[i] == '$' {
			return true
		}
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

func (s *solver) rulesetWith(added []robots.Rule) *robots.Ruleset {
	return robots.NewRuleset(slices.Concat(s.base, added))
}

// isAdded reports whether the deciding rule of a verdict from rulesetWith is an added one.
func (s *solver) isAdded(verdict robots.Verdict) bool { return verdict.Line() > len(s.base) }

func (s *solver) solvePatternGoals() ([]robots.Rule, error) {
	maxRounds := 64 + 4*len(s.patternGoals)
	var added []robots.Rule
	for range maxRounds {
		current := s.rulesetWith(added)
		v, found := s.findPatternViolation(current)
		if !found {
			return s.dropRedundant(added), nil
		}
		rule, ok := s.ruleToFix(v, current)
		if !ok {
			return nil, cannotOutrankError(v.Verdict.Rule, v.URL)
		}
		added = append(added, rule)
	}
	return nil, fmt.Errorf(
		"the exceptions of %s overlap the file's rules in a way that added lines cannot express; "+
			"edit the file by hand",
		s.patternGoals[0].Pattern,
	)
}

// solveURLGoals appends to added an Allow rule for each URL that is still blocked.
func (s *solver) solveURLGoals(added []robots.Rule) ([]robots.Rule, error) {
	if len(s.urlGoals) == 0 {
		return added, nil
	}
	current := s.rulesetWith(added)
	done := map[string]bool{}
	for _, goal := range s.urlGoals {
		url, _ := goal.allowedURL()
		verdict := current.Verdict(url)
		if verdict.Allowed || done[url] {
			continue
		}
		rule, ok := padToOutrank(robots.Rule{Pattern: goal.Pattern, Allow: true}, verdict.Rule)
		if !ok {
			return nil, cannotOutrankError(verdict.Rule, url)
		}
		added = append(added, rule)
		done[url] = true
	}
	return added, nil
}

func cannotOutrankError(rule *robots.Rule, url string) error {
	return fmt.Errorf(
		"no rule can outrank %q on %s without changing other URLs; change or remove that rule by hand",
		rule, url,
	)
}

// findPatternViolation is [spec.findViolation] without the goals for single URLs.
func (s *solver) findPatternViolation(rules *robots.Ruleset) (violation, bool) {
	v, found := findBrokenGoal(s.prover, rules, s.patternGoals)
	if found || !s.mayHaveSideEffects {
		return v, found
	}
	return s.findSideEffect(rules)
}

// dropRedundant removes rules, last first, until all are needed.
func (s *solver) dropRedundant(added []robots.Rule) []robots.Rule {
	i := len(added) - 1
	for i >= 0 && len(added) > 1 {
		fewer := slices.Concat(added[:i], added[i+1:])
		_, needed := s.findPatternViolation(s.rulesetWith(fewer))
		if needed {
			i--
			continue
		}
		// Dropping one rule can make another redundant, so start again.
		added = fewer
		i = len(added) - 1
	}
	return added
}

// ruleToFix returns the most natural rule that reverses the violation's verdict.
func (s *solver) ruleToFix(v violation, current *robots.Ruleset) (robots.Rule, bool) {
	var patterns []string // to try, best first
	toOutrank := v.Verdict.Rule
	if v.goal != nil && !s.isAdded(v.Verdict) {
		// If a few rules break the goal, each gets a rule of its own.
		// If many do, one rule for the whole goal outranks them all.
		const maxSeparateFixes = 3
		examples := s.prover.Find(current, v.goal.region(), !v.goal.Allowed, robots.Unlimited)
		if len(examples) > maxSeparateFixes {
			toOutrank = s.strongestBaseRule(examples, toOutrank)
		} else if toOutrank != nil && toOutrank.Within(v.goal.Pattern) {
			patterns = append(patterns, toOutrank.Pattern)
		}
		patterns = append(patterns, v.goal.Pattern)
	}
	patterns = append(patterns, v.Pattern())
	for _, pattern := range patterns {
		if rule, ok := padToOutrank(robots.Rule{Pattern: pattern, Allow: !v.Verdict.Allowed}, toOutrank); ok {
			return rule, true
		}
	}
	return robots.Rule{}, false
}

// strongestBaseRule returns the strongest of rule and the base rules that decide the examples.
func (s *solver) strongestBaseRule(examples []robots.Example, rule *robots.Rule) *robots.Rule {
	for _, example := range examples {
		if !s.isAdded(example.Verdict) && example.Verdict.Rule.Outranks(rule) {
			rule = example.Verdict.Rule
		}
	}
	return rule
}

// padToOutrank adds stars to the rule until it outranks other. The stars go where they
// match nothing more. It fails for the pattern of one exact URL, which has no such place.
func padToOutrank(rule robots.Rule, other *robots.Rule) (robots.Rule, bool) {
	if other == nil {
		return rule, true
	}
	missing := len(other.Pattern) - len(rule.Pattern)
	if !rule.Allow {
		missing++ // Allow wins a tie.
	}
	if missing <= 0 {
		return rule, true
	}
	position := len(rule.Pattern)
	if strings.HasSuffix(rule.Pattern, "$") {
		position = strings.IndexByte(rule.Pattern, '*')
	}
	if position < 0 {
		return rule, false
	}
	rule.Pattern = rule.Pattern[:position] + strings.Repeat("*", missing) + rule.Pattern[position:]
	return rule, true
}
