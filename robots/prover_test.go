package robots_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/robots"
)

// rulesOf returns the rules of a "*" group with these lines.
func rulesOf(lines ...string) *robots.Ruleset {
	return robots.Parse("User-agent: *\n" + strings.Join(lines, "\n")).Rules(robots.NewAgent())
}

func under(pattern string) robots.Region { return robots.Region{Match: []string{pattern}} }

func TestLimitMeansTheSameEverywhere(t *testing.T) {
	file := robots.Parse("User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c\n")
	rules := file.Rules(robots.NewAgent())
	countByLimit := map[int]int{-1: 3, 0: 3, 1: 1, 2: 2, 4: 3, robots.Unlimited: 3}
	for limit, want := range countByLimit {
		var prover robots.Prover
		assert.Len(t, prover.Find(rules, robots.Region{}, false, limit), want, limit)
		assert.Len(t, prover.Compare(rulesOf(), rules, robots.Region{}, limit), want, limit)
		assert.Len(t, prover.Compare(rules, rulesOf(), robots.Region{}, limit), want, limit)
		assert.Len(t, prover.Diff(robots.Parse(""), file, []robots.Agent{robots.NewAgent()}, limit), want, limit)
		assert.NoError(t, prover.Err())
	}
}

func TestDiffSharesItsLimitBetweenGroups(t *testing.T) {
	file := robots.Parse("User-agent: A\nDisallow: /a\nUser-agent: B\nDisallow: /b\nDisallow: /c\n")
	agents := []robots.Agent{robots.NewAgent("A"), robots.NewAgent("B")}
	countByLimit := map[int]int{0: 3, 1: 1, 2: 2, 3: 3}
	for limit, want := range countByLimit {
		assert.Len(t, robots.NewProver().Diff(robots.Parse(""), file, agents, limit), want, limit)
	}
}

func TestEditsWithoutEffectAreNoChange(t *testing.T) {
	before := robots.Parse("User-agent: *\nDisallow: /a\nDisallow: /b\n")
	after := robots.Parse(`# new
User-agent: *
Disallow: /b
Disallow: /a*
Disallow: /b
Disallow: /b/c
Allow: /z
`)
	prover := robots.NewProver()
	assert.Empty(t, prover.Diff(before, after, []robots.Agent{robots.NewAgent()}, 1))
	assert.NoError(t, prover.Err())
}

func TestExamplesAreRequestsThatACrawlerCouldSend(t *testing.T) {
	rules := rulesOf("Disallow: /", "Allow: /a b", "Allow: admin")
	assert.Empty(t, robots.NewProver().Find(rules, robots.Region{}, true, 1))
}

func TestIntricateRulesAreUndecidedNotPassed(t *testing.T) {
	var target, allow strings.Builder
	for i := range 14 {
		fmt.Fprintf(&target, "*a%d;", i)
		fmt.Fprintf(&allow, "*b%d;", i)
	}
	// The padding makes the last two rules outrank the Allow rule.
	padding := strings.Repeat("*", allow.Len())
	rules := rulesOf(
		"Disallow: /",
		"Allow: /"+allow.String(),
		"Disallow: /*a13;*b13;"+padding,
		"Disallow: /*b13;*a13;"+padding,
	)
	prover := robots.NewProver()
	assert.Empty(t, prover.Find(rules, under("/"+target.String()), true, 1))
	assert.ErrorIs(t, prover.Err(), robots.ErrUndecided)
}
