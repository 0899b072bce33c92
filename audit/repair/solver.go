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
	prover *robots.Prover
	before *robots.Ruleset // gives the verdicts to keep outside the goals
	goals  []*Goal         // for patterns
	// single is the goals that allow one URL each. There may be thousands, and a verdict settles each.
	single []*Goal
	urls   map[string]bool
	// confined is set if no rule that might be added can reach past the goals.
	confined bool
}

func newSolver(prover *robots.Prover, before *robots.Ruleset, goals []*Goal) *solver {
	s := &solver{prover: prover, before: before, urls: map[string]bool{}}
	for _, goal := range goals {
		if url, anchored := strings.CutSuffix(goal.Pattern, "$"); anchored && goal.Allowed && goal.Except == nil && !strings.Contains(url, "*") {
			s.single, s.urls[url] = append(s.single, goal), true
		} else {
			s.goals = append(s.goals, goal)
		}
	}
	return s
}

// fault is a URL with the wrong verdict.
type fault struct {
	robots.Example
	goal *Goal // that it breaks; nil if it should have been left alone
}

// solve returns the rules to add to base. None of them is redundant.
func (s *solver) solve(base []robots.Rule) ([]robots.Rule, error) {
	if err := s.contradiction(); err != nil {
		return nil, err
	}
	with := func(added []robots.Rule) *robots.Ruleset { return robots.NewRuleset(slices.Concat(base, added)) }
	patterns := *s
	patterns.single = nil
	added, err := patterns.solvePatterns(with, len(base))
	if err != nil || s.single == nil {
		return added, err
	}
	current, done := with(added), map[string]bool{}
	for _, goal := range s.single {
		url := strings.TrimSuffix(goal.Pattern, "$")
		if verdict := current.Verdict(url); !verdict.Allowed && !done[url] {
			rule, ok := outranking(robots.Rule{Pattern: goal.Pattern, Allow: true}, verdict.Rule)
			if !ok {
				return nil, cannotOutrank(verdict.Rule, url)
			}
			added, done[url] = append(added, rule), true
		}
	}
	return added, nil
}

func cannotOutrank(rule *robots.Rule, url string) error {
	return fmt.Errorf("no rule can outrank %q on %s without changing other URLs; change or remove that rule by hand", rule, url)
}

func (s *solver) solvePatterns(with func([]robots.Rule) *robots.Ruleset, baseRules int) (added []robots.Rule, err error) {
	// Added patterns lie inside their goal's, though an Allow for an index page opens its folder too.
	s.confined = !slices.ContainsFunc(s.goals, func(g *Goal) bool { return len(g.Except) > 0 || g.Allowed && strings.Contains(g.Pattern, "/index.htm") })
	for range 64 + 4*len(s.goals) {
		current := with(added)
		f, found := s.fault(current)
		if !found {
			return s.prune(added, with), nil
		}
		rule, ok := s.remedy(current, f, baseRules)
		if !ok {
			return nil, cannotOutrank(f.Verdict.Rule, f.URL)
		}
		added = append(added, rule)
	}
	return nil, fmt.Errorf("the exceptions of %s overlap the file's rules in a way that added lines cannot express; edit the file by hand", s.goals[0].Pattern)
}

// prune drops rules until all are needed. Dropping one can free another.
func (s *solver) prune(added []robots.Rule, with func([]robots.Rule) *robots.Ruleset) []robots.Rule {
	for i := len(added) - 1; i >= 0 && len(added) > 1; i-- {
		fewer := slices.Delete(slices.Clone(added), i, i+1)
		if _, found := s.fault(with(fewer)); !found {
			added, i = fewer, len(fewer)
		}
	}
	return added
}

func (s *solver) contradiction() error {
	opens := slices.DeleteFunc(slices.Concat(s.goals, s.single), func(g *Goal) bool { return !g.Allowed })
	for _, closed := range s.goals {
		if closed.Allowed {
			continue
		}
		for _, open := range opens {
			both := robots.Region{Match: []string{closed.Pattern, open.Pattern}, Except: slices.Concat(closed.Except, open.Except)}
			if url, ok := s.prover.Sample(both); ok {
				return fmt.Errorf("the policy contradicts itself: %s must be both blocked (under %s) and allowed; add an except or except_agents to one of them", url, closed.Pattern)
			}
		}
	}
	return nil
}

// fault returns a URL that breaks a goal, or that changed though no goal covers it.
func (s *solver) fault(rules *robots.Ruleset) (fault, bool) {
	for _, goal := range slices.Concat(s.goals, s.single) {
		if examples := s.prover.Find(rules, goal.region(), !goal.Allowed, 1); len(examples) > 0 {
			return fault{examples[0], goal}, true
		}
	}
	if s.confined {
		return fault{}, false
	}
	return s.sideEffect(rules, robots.Region{}, s.goals)
}

// sideEffect looks for a changed verdict in the part of the region that the
// goals leave out. A URL escapes a goal by missing its pattern or by matching
// one of its exceptions.
func (s *solver) sideEffect(rules *robots.Ruleset, region robots.Region, goals []*Goal) (fault, bool) {
	if len(goals) == 0 {
		for _, d := range s.prover.Compare(s.before, rules, region, len(s.urls)+1) {
			if !s.urls[d.URL] || d.Pattern() != d.URL+"$" {
				return fault{Example: d.Example}, true
			}
		}
		return fault{}, false
	}
	missing := robots.Region{Match: region.Match, Except: append(slices.Clip(region.Except), goals[0].Pattern)}
	if f, found := s.sideEffect(rules, missing, goals[1:]); found {
		return f, true
	}
	for _, exception := range goals[0].Except {
		excepted := robots.Region{Match: append(slices.Clip(region.Match), goals[0].Pattern, exception), Except: region.Except}
		if _, exists := s.prover.Sample(excepted); exists {
			if f, found := s.sideEffect(rules, excepted, goals[1:]); found {
				return f, true
			}
		}
	}
	return fault{}, false
}

// remedy returns the most natural rule that flips the fault's verdict.
func (s *solver) remedy(rules *robots.Ruleset, f fault, baseRules int) (robots.Rule, bool) {
	winner := f.Verdict.Rule
	var patterns []string
	if f.goal != nil && (winner == nil || int(winner.Line) <= baseRules) {
		// A few holes are plugged one by one; many, by one rule above them all.
		const fewHoles = 3
		if holes := s.prover.Find(rules, f.goal.region(), !f.goal.Allowed, robots.Unlimited); len(holes) > fewHoles {
			for _, hole := range holes {
				if hole.Verdict.Rule.Outranks(winner) && hole.Verdict.Line() <= baseRules {
					winner = hole.Verdict.Rule
				}
			}
		} else if winner != nil && robots.Contains(f.goal.Pattern, winner.Pattern) {
			patterns = append(patterns, winner.Pattern)
		}
		patterns = append(patterns, f.goal.Pattern)
	}
	for _, pattern := range append(patterns, f.Pattern()) {
		if rule, ok := outranking(robots.Rule{Pattern: pattern, Allow: !f.Verdict.Allowed}, winner); ok {
			return rule, true
		}
	}
	return robots.Rule{}, false
}

// outranking lengthens the rule with stars, which match nothing more, until it
// beats the rival. A pattern for one exact URL has nowhere to put them.
func outranking(rule robots.Rule, rival *robots.Rule) (robots.Rule, bool) {
	if rival == nil {
		return rule, true
	}
	missing := len(rival.Pattern) - len(rule.Pattern)
	if !rule.Allow {
		missing++
	}
	if missing <= 0 {
		return rule, true
	}
	at := len(rule.Pattern)
	if strings.HasSuffix(rule.Pattern, "$") {
		if at = strings.IndexByte(rule.Pattern, '*'); at < 0 {
			return rule, false
		}
	}
	rule.Pattern = rule.Pattern[:at] + strings.Repeat("*", missing) + rule.Pattern[at:]
	return rule, true
}
