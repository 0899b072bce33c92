package robots_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/robots"
)

func TestPath(t *testing.T) {
	paths := map[string]string{
		"":                               "/",
		"https://example.com":            "/",
		"https://example.com?q":          "/?q",
		"HTTP://user@example.com:81/a#b": "/a",
		"example.com":                    "/",
		"example.com/a?u=http://b/c":     "/a?u=http://b/c",
		"localhost:8080/a":               "/a",
		"//a/b":                          "//a/b",
		"/a b/é/%c3%a9/%zz%":             "/a%20b/%C3%A9/%C3%A9/%zz%",
	}
	for url, want := range paths {
		assert.Equal(t, want, robots.Path(url), url)
	}
}

// Escape tests several bytes at once, so each byte is tried at each position.
func TestEscapeTreatsEveryPositionAlike(t *testing.T) {
	const length = 20
	for b := range 256 {
		char := string([]byte{byte(b)})
		for i := range length {
			before := strings.Repeat("x", i)
			after := strings.Repeat("x", length-i)
			require.Equal(t, before+robots.Escape(char)+after, robots.Escape(before+char+after))
		}
	}
}

func TestEverySpellingOfAPatternMeansTheSame(t *testing.T) {
	const escaped = "/caf%C3%A9%20bar"
	spellings := []string{escaped, "/café bar", "/caf%c3%a9%20bar", "https://example.com/café bar", "/café bar#top"}
	for _, pattern := range spellings {
		t.Run(pattern, func(t *testing.T) {
			assert.Equal(t, escaped, robots.NormalizePattern(pattern))
			for _, other := range spellings {
				assert.True(t, robots.Match(pattern, other), other)
				assert.True(t, robots.Contains(pattern, other), other)
				assert.True(t, under(pattern).Has(other), other)
				assert.False(t, robots.Region{Except: []string{pattern}}.Has(other), other)
			}

			var prover robots.Prover
			url, _ := prover.Sample(under(pattern))
			assert.Equal(t, escaped, url)

			open := rulesOf("")
			assert.Len(t, prover.Find(open, under(pattern), true, 0), 1)
			example, _ := prover.Decides(open, nil, under(pattern))
			assert.Equal(t, escaped, example.URL)

			blocked := robots.NewRuleset([]robots.Rule{{Pattern: pattern}})
			assert.False(t, blocked.Verdict(escaped).Allowed)
			assert.Len(t, prover.Compare(open, blocked, under(pattern), 0), 1)
			assert.Empty(t, prover.Compare(open, blocked, robots.Region{Except: []string{pattern}}, 0))
			assert.NoError(t, prover.Err())
		})
	}
}

func TestBadPatternIsAnErrorNotAProof(t *testing.T) {
	rules := rulesOf("")
	questions := map[string]func(*robots.Prover, robots.Region){
		"Sample":  func(p *robots.Prover, region robots.Region) { p.Sample(region) },
		"Find":    func(p *robots.Prover, region robots.Region) { p.Find(rules, region, false, 1) },
		"Decides": func(p *robots.Prover, region robots.Region) { p.Decides(rules, nil, region) },
		"Compare": func(p *robots.Prover, region robots.Region) { p.Compare(rules, rules, region, 1) },
	}
	regions := []robots.Region{
		under("private"),
		under("example.com/private"),
		under(" /private"),
		{Except: []string{"private"}},
		{Except: []string{""}},
	}
	for name, ask := range questions {
		for _, region := range regions {
			var prover robots.Prover
			ask(&prover, region)
			ask(&prover, robots.Region{})
			assert.ErrorIs(t, prover.Err(), robots.ErrBadPattern, "%s: %q", name, region)
		}
	}
}

func TestRulesOfAFileAreNotCorrected(t *testing.T) {
	for _, pattern := range []string{"/a b", "https://example.com/a%20b", "a%20b"} {
		rule := *slices.Collect(rulesOf("Disallow: " + pattern).All())[0]
		assert.False(t, rule.CanMatch(), pattern)
		assert.False(t, rule.Matches("/a b"), pattern)
		assert.False(t, rule.Within("/a b"), pattern)
		assert.True(t, robots.NewRuleset([]robots.Rule{rule}).Verdict("/a b").Allowed, pattern)
	}
	rule := robots.Rule{Pattern: "/a%20b"}
	assert.True(t, rule.CanMatch())
	assert.True(t, rule.Matches("/a b"))
	assert.True(t, rule.Within("/a b"))
}

func TestMatchWorksOnTextThatIsNotAPath(t *testing.T) {
	assert.True(t, robots.Match("*.example.com$", "www.example.com"))
	assert.True(t, robots.Match("example.com$", "example.com"))
	assert.False(t, robots.Match("example.com$", "example.org"))
}
