package robots_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

func TestMain(m *testing.M) { robotstest.Main(m, "1500") }

var urls = robotstest.URLs()

func drawRules(t *rapid.T) *robots.Ruleset {
	return robots.Parse(robotstest.File(t)).Rules(robots.NewAgent("Alpha"))
}

func TestMatchAgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := robotstest.Pattern(t)
		expression := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*"))
		for _, url := range urls[:341] {
			if expression.MatchString(url) != robots.Match(pattern, url) {
				t.Fatalf("%s on %s", pattern, url)
			}
		}
	})
}

func TestIndexAgreesWithTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var rules []robots.Rule
		for range 20 {
			rules = append(rules, robots.Rule{Pattern: robotstest.Pattern(t), Allow: rapid.Bool().Draw(t, "allow")})
		}
		rs := robots.NewRuleset(rules)
		for _, url := range urls[:341] {
			var best *robots.Rule
			for rule := range rs.All() {
				if robots.Match(rule.Pattern, url) && rule.Outranks(best) {
					best = rule
				}
			}
			if got := rs.Verdict(url).Rule; got != best {
				t.Fatalf("%s: got %v, want %v", url, got, best)
			}
		}
	})
}

func TestFindAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, want := drawRules(t), rapid.Bool().Draw(t, "allowed")
		region := robots.Region{Match: []string{robotstest.Pattern(t)}}
		for range rapid.IntRange(0, 2).Draw(t, "exceptions") {
			region.Except = append(region.Except, robotstest.Pattern(t))
		}
		prover := robots.NewProver()
		deciders := map[*robots.Rule]bool{}
		for _, example := range prover.Find(rules, region, want, 100) {
			require.True(t, region.Has(example.URL), example.URL)
			require.Equal(t, rules.Verdict(example.URL), example.Verdict)
			require.Equal(t, want, example.Verdict.Allowed)
			require.True(t, robots.Match(example.Pattern(), example.URL))
			deciders[example.Verdict.Rule] = true
		}
		require.NoError(t, prover.Err())
		for _, url := range urls {
			if verdict := rules.Verdict(url); region.Has(url) && verdict.Allowed == want && !deciders[verdict.Rule] {
				t.Fatalf("missed %s, decided by %v", url, verdict.Rule)
			}
		}
	})
}

func TestCompareAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after, prover := drawRules(t), drawRules(t), robots.NewProver()
		blamed := map[*robots.Rule]bool{}
		for _, d := range prover.Compare(before, after, robots.Region{}, 100) {
			require.Equal(t, before.Verdict(d.URL), d.Before)
			require.Equal(t, after.Verdict(d.URL), d.Verdict)
			require.NotEqual(t, d.Before.Allowed, d.Verdict.Allowed)
			if d.Removed {
				blamed[d.Before.Rule] = true
			} else {
				blamed[d.Verdict.Rule] = true
			}
		}
		require.NoError(t, prover.Err())
		for _, url := range urls {
			if was, now := before.Verdict(url), after.Verdict(url); was.Allowed != now.Allowed && !blamed[was.Rule] && !blamed[now.Rule] {
				t.Fatalf("missed %s", url)
			}
		}
	})
}

func TestOrderMattersAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := drawRules(t)
		first := rules.FirstMatch()
		differs := func(url string) bool { return rules.Verdict(url).Allowed != first.Verdict(url).Allowed }
		if d, ok := robots.NewProver().OrderMatters(rules); ok {
			require.True(t, differs(d.URL))
		} else {
			require.False(t, slices.ContainsFunc(urls, differs))
		}
	})
}

func TestEditsWithoutEffectAreNoChange(t *testing.T) {
	before := robots.Parse("User-agent: *\nDisallow: /a\nDisallow: /b\n")
	after := robots.Parse("# new\nUser-agent: *\nDisallow: /b\nDisallow: /a*\nDisallow: /b\nDisallow: /b/c\nAllow: /z\n")
	prover := robots.NewProver()
	assert.Empty(t, prover.Diff(before, after, []robots.Agent{robots.NewAgent()}, 1))
	assert.NoError(t, prover.Err())
}

func TestExamplesAreRequestsThatACrawlerCouldSend(t *testing.T) {
	rules := robots.Parse("User-agent: *\nDisallow: /\nAllow: /a b\nAllow: admin\n").Rules(robots.NewAgent())
	assert.Empty(t, robots.NewProver().Find(rules, robots.Region{}, true, 1))
}

func TestIntricateRulesAreUndecidedNotPassed(t *testing.T) {
	var target, allow string
	for i := range 14 {
		target += fmt.Sprintf("*a%d;", i)
		allow += fmt.Sprintf("*b%d;", i)
	}
	padding := strings.Repeat("*", len(allow))
	text := "User-agent: *\nDisallow: /\nAllow: /" + allow + "\nDisallow: /*a13;*b13;" + padding + "\nDisallow: /*b13;*a13;" + padding
	prover := robots.NewProver()
	assert.Empty(t, prover.Find(robots.Parse(text).Rules(robots.NewAgent()), robots.Region{Match: []string{"/" + target}}, true, 1))
	assert.ErrorIs(t, prover.Err(), robots.ErrUndecided)
}

func FuzzProver(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a\nAllow: /*b$\nAllow: /a/index.html", "/a*c", "/acb")
	f.Add("\xEF\xBBuser agent:*\rdisalow /%e3$\x00\nallow:*%*ab", "*%", "/%AB")
	f.Fuzz(func(t *testing.T, text, pattern, url string) {
		rules, prover := robots.Parse(text).Rules(robots.NewAgent("a")), robots.NewProver()
		region, path := robots.Region{Match: []string{"/" + robots.Escape(pattern)}}, robots.Path(url)
		require.Equal(t, path, robots.Path(path))
		want := rules.Verdict(path).Allowed
		examples := prover.Find(rules, region, want, 1)
		if region.Has(path) && prover.Err() == nil {
			require.NotEmpty(t, examples)
		}
		for _, example := range examples {
			require.True(t, region.Has(example.URL))
			require.Equal(t, want, rules.Verdict(example.URL).Allowed)
		}
	})
}
