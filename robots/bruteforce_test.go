package robots_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

func TestMain(m *testing.M) { robotstest.Main(m, "1500") }

var (
	urls      = robotstest.URLs()
	shortURLs = urls[:341] // those of up to five characters
)

func drawRules(t *rapid.T) *robots.Ruleset {
	return robots.Parse(robotstest.File(t)).Rules(robots.NewAgent("Alpha"))
}

func TestMatchAgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := robotstest.Pattern(t)
		expression := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*"))
		for _, url := range shortURLs {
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
			rules = append(rules, robots.Rule{
				Pattern: robotstest.Pattern(t),
				Allow:   rapid.Bool().Draw(t, "allow"),
			})
		}
		rs := robots.NewRuleset(rules)
		for _, url := range shortURLs {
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
		rules := drawRules(t)
		want := rapid.Bool().Draw(t, "allowed")
		region := under(robotstest.Pattern(t))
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
			verdict := rules.Verdict(url)
			isExample := region.Has(url) && verdict.Allowed == want
			if isExample && !deciders[verdict.Rule] {
				t.Fatalf("missed %s, decided by %v", url, verdict.Rule)
			}
		}
	})
}

func TestCompareAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := drawRules(t)
		after := drawRules(t)
		prover := robots.NewProver()
		responsible := map[*robots.Rule]bool{}
		for _, d := range prover.Compare(before, after, robots.Region{}, 100) {
			require.Equal(t, before.Verdict(d.URL), d.Before)
			require.Equal(t, after.Verdict(d.URL), d.Verdict)
			require.NotEqual(t, d.Before.Allowed, d.Verdict.Allowed)
			if d.Removed {
				responsible[d.Before.Rule] = true
			} else {
				responsible[d.Verdict.Rule] = true
			}
		}
		require.NoError(t, prover.Err())
		for _, url := range urls {
			was := before.Verdict(url)
			now := after.Verdict(url)
			explained := responsible[was.Rule] || responsible[now.Rule]
			if was.Allowed != now.Allowed && !explained {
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
		d, found := robots.NewProver().OrderMatters(rules)
		if found {
			require.True(t, differs(d.URL))
		} else {
			require.False(t, slices.ContainsFunc(urls, differs))
		}
	})
}

func FuzzProver(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a\nAllow: /*b$\nAllow: /a/index.html", "/a*c", "/acb")
	f.Add("\xEF\xBBuser agent:*\rdisalow /%e3$\x00\nallow:*%*ab", "*%", "/%AB")
	f.Fuzz(func(t *testing.T, text, pattern, url string) {
		rules := robots.Parse(text).Rules(robots.NewAgent("a"))
		prover := robots.NewProver()
		region := under("/" + pattern)
		path := robots.Path(url)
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
