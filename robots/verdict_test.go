package robots_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/robots"
)

func allowed(text, agent, url string) bool {
	return robots.Parse(text).Rules(robots.NewAgent(agent)).Verdict(url).Allowed
}

// The cases are model-written, each after a bug reported against a similar tool.
func TestParseCases(t *testing.T) {
	cases, err := os.ReadFile("../testdata/parse-cases.jsonl")
	require.NoError(t, err)
	for line := range bytes.Lines(cases) {
		var c struct {
			ID, Robots string
			Raw        []byte `json:"robots_base64"`
			Checks     []struct {
				Agent, Path string
				Allowed     bool
			}
		}
		require.NoError(t, json.Unmarshal(line, &c))
		for _, check := range c.Checks {
			got := allowed(c.Robots+string(c.Raw), check.Agent, check.Path)
			assert.Equal(t, check.Allowed, got, "%s: %+v", c.ID, check)
		}
	}
}

func TestRules(t *testing.T) {
	cases := []struct {
		name, rules, url string
		allowed          bool
	}{
		{name: "longest wins", rules: "Disallow: /a\nAllow: /a/b", url: "/a/b/c", allowed: true},
		{name: "Allow wins a tie", rules: "Disallow: /a\nAllow: /a", url: "/a", allowed: true},
		{name: "a trailing star adds length", rules: "Allow: /\nDisallow: /*", url: "/", allowed: false},
		{name: "paths keep their case", rules: "Disallow: /a", url: "/A", allowed: true},
		{name: "end anchor", rules: "Disallow: /*.pdf$", url: "/a.pdf?x", allowed: true},
		{name: "end anchor is not a literal", rules: "Disallow: /a$", url: "/a$", allowed: true},
		{name: "dollar in the middle is a literal", rules: "Disallow: /a$b", url: "/a$b", allowed: false},
		{name: "literal dollar before the anchor", rules: "Disallow: /a$$", url: "/a$", allowed: false},
		{name: "star in a URL", rules: "Disallow: /a*c", url: "/a*bc", allowed: false},
		{name: "Chinese rule, escaped URL", rules: "Disallow: /私人", url: "/%e7%a7%81%e4%ba%ba/x", allowed: false},
		{
			name:    "escaped rule, Chinese URL",
			rules:   "Disallow: /%e7%a7%81",
			url:     "https://example.com/私",
			allowed: false,
		},
		{name: "escapes are not decoded", rules: "Disallow: /~a", url: "/%7Ea", allowed: true},
		{name: "a raw space in a rule matches no request", rules: "Disallow: /a b", url: "/a b", allowed: true},
		{name: "a space in a URL is escaped", rules: "Disallow: /a%20b", url: "/a b", allowed: false},
		{
			name:    "index.html opens its folder",
			rules:   "Disallow: /\nAllow: /d/index.html",
			url:     "/d/",
			allowed: true,
		},
		{name: "and only the folder", rules: "Disallow: /\nAllow: /d/index.html", url: "/d/?x", allowed: false},
		{name: "no colon", rules: "Disallow /a", url: "/a", allowed: false},
		{name: "no colon, three words", rules: "Disallow /a /b", url: "/a", allowed: true},
		{name: "NUL ends the line", rules: "Disallow: /a\x00b", url: "/ac", allowed: false},
		{name: "fragment", rules: "Disallow: /a$", url: "/a#b", allowed: false},
		{name: "no path", rules: "Disallow: /?q", url: "https://example.com?q=1", allowed: false},
		{
			name:    "past the size limit",
			rules:   strings.Repeat("#\n", robots.MaxSize/2) + "Disallow: /",
			url:     "/",
			allowed: true,
		},
		{
			name:    "long line",
			rules:   "Disallow: /" + strings.Repeat("a", 20_000),
			url:     "/" + strings.Repeat("a", 17_000),
			allowed: false,
		},
	}
	for _, c := range cases {
		assert.Equal(t, c.allowed, allowed("User-agent: *\n"+c.rules, "Bot", c.url), c.name)
	}
}

func TestGroupSelection(t *testing.T) {
	file := robots.Parse("User-agent: *\rDisallow: /\r\n" +
		"User-agent: Googlebot/2.1\nDisallow: /g\n" +
		"User-agent: MJ12bot\nUser-agent: Sogou web spider\nAllow: /\n" +
		"User-agent: googlebot\nDisallow: /h\n" +
		"User-agent: Last\n")
	cases := []struct {
		agent       robots.Agent
		url         string
		line, group int
	}{
		{agent: robots.NewAgent("Other"), url: "/g", line: 2, group: 1},
		{agent: robots.NewAgent("GOOGLEBOT"), url: "/h", line: 9, group: 8},
		{agent: robots.NewAgent("Googlebot-Image", "Googlebot"), url: "/g", line: 4, group: 3},
		{agent: robots.NewAgent("mj12bot"), url: "/", line: 7, group: 5},
		{agent: robots.NewAgent("Sogou web spider"), url: "/", line: 7, group: 5},
		{agent: robots.NewAgent("Last"), url: "/", line: 0, group: 10},
	}
	for _, c := range cases {
		verdict := file.Rules(c.agent).Verdict(c.url)
		assert.Equal(t, c.line, verdict.Line(), c.agent)
		assert.Equal(t, c.group, verdict.Group.Line(), c.agent)
	}
	ads := robots.Agent{Tokens: []string{"Ads"}, IgnoresWildcard: true}
	assert.Equal(t, robots.Verdict{Allowed: true}, file.Rules(ads).Verdict("/"))
}

func TestSplitReading(t *testing.T) {
	file := robots.Parse("User-agent: *\nCrawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n")
	assert.False(t, file.Rules(robots.NewAgent()).Verdict("/").Allowed)
	assert.True(t, file.SplitReading().Rules(robots.NewAgent()).Verdict("/").Allowed)
}

func TestVerdictsAllocateNothing(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "Disallow: /section-%d/\nAllow: /*.type%d$\n", i, i)
	}
	file := robots.Parse("User-agent: *\n" + text.String())
	agent := robots.NewAgent("Googlebot")
	for range 100 {
		file.Rules(agent).Verdict("/")
	}
	allocations := testing.AllocsPerRun(100, func() {
		file.Rules(agent).Verdict("https://example.com/section-7/a%20b.type9")
	})
	assert.Zero(t, allocations)
}

func TestDeclarationsIgnoreSpellingAndOrder(t *testing.T) {
	d := robots.Parse(`User-agent: *
content-signal: Search = yes,ai-train=no
User-agent: Bot
CRAWL-DELAY: 5
sitemap: https://example.com/Map.xml
`).Declarations()

	signal := robots.Declaration{Key: "Content-Signal", Value: "ai-train=no, search=yes", Line: 2}
	delay := robots.Declaration{Key: "Crawl-delay", Value: "5", Line: 4}
	sitemap := robots.Declaration{Key: "Sitemap", Value: "https://example.com/Map.xml", Line: 5}
	assert.Equal(t, []robots.Declaration{signal}, d.For(robots.NewAgent("Other")))
	assert.Equal(t, []robots.Declaration{delay}, d.For(robots.NewAgent("bot")))
	assert.Equal(t, []robots.Declaration{sitemap}, d.General)
}

func TestNilAndZeroFilesAreEmpty(t *testing.T) {
	for _, file := range []*robots.File{nil, {}} {
		assert.True(t, file.Allowed("Googlebot", "/"))
		assert.Zero(t, file.Verdict("Googlebot", "/").Group.Line())
		assert.False(t, file.Names("Googlebot"))
		assert.False(t, file.Unreachable())
		assert.Empty(t, file.Text())
		assert.Empty(t, file.Groups())
		assert.Empty(t, file.Sitemaps())
		assert.Empty(t, slices.Collect(file.Lines()))
		assert.Empty(t, file.Declarations().For(robots.Agent{}))
		assert.Len(t, file.SplitReading().Audiences([]robots.Agent{{}}), 1)
	}
}

func TestUnknownKindHasNoDirective(t *testing.T) {
	assert.Empty(t, robots.Kind(200).Directive())
}
