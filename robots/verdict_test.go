package robots_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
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
			assert.Equal(t, check.Allowed, allowed(c.Robots+string(c.Raw), check.Agent, check.Path), "%s: %+v", c.ID, check)
		}
	}
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		name, rules, url string
		allowed          bool
	}{
		{"longest wins", "Disallow: /a\nAllow: /a/b", "/a/b/c", true},
		{"Allow wins a tie", "Disallow: /a\nAllow: /a", "/a", true},
		{"a trailing star adds length", "Allow: /\nDisallow: /*", "/", false},
		{"paths keep their case", "Disallow: /a", "/A", true},
		{"end anchor", "Disallow: /*.pdf$", "/a.pdf?x", true},
		{"end anchor is not a literal", "Disallow: /a$", "/a$", true},
		{"dollar in the middle is a literal", "Disallow: /a$b", "/a$b", false},
		{"literal dollar before the anchor", "Disallow: /a$$", "/a$", false},
		{"star in a URL", "Disallow: /a*c", "/a*bc", false},
		{"Chinese rule, escaped URL", "Disallow: /私人", "/%e7%a7%81%e4%ba%ba/x", false},
		{"escaped rule, Chinese URL", "Disallow: /%e7%a7%81", "https://example.com/私", false},
		{"escapes are not decoded", "Disallow: /~a", "/%7Ea", true},
		{"a raw space in a rule matches no request", "Disallow: /a b", "/a b", true},
		{"a space in a URL is escaped", "Disallow: /a%20b", "/a b", false},
		{"index.html opens its folder", "Disallow: /\nAllow: /d/index.html", "/d/", true},
		{"and only the folder", "Disallow: /\nAllow: /d/index.html", "/d/?x", false},
		{"no colon", "Disallow /a", "/a", false},
		{"no colon, three words", "Disallow /a /b", "/a", true},
		{"NUL ends the line", "Disallow: /a\x00b", "/ac", false},
		{"fragment", "Disallow: /a$", "/a#b", false},
		{"no path", "Disallow: /?q", "https://example.com?q=1", false},
		{"past the size limit", strings.Repeat("#\n", robots.MaxSize/2) + "Disallow: /", "/", true},
		{"long line", "Disallow: /" + strings.Repeat("a", 20_000), "/" + strings.Repeat("a", 17_000), false},
	} {
		assert.Equal(t, c.allowed, allowed("User-agent: *\n"+c.rules, "Bot", c.url), c.name)
	}
}

func TestGroupSelection(t *testing.T) {
	file := robots.Parse("User-agent: *\rDisallow: /\r\nUser-agent: Googlebot/2.1\nDisallow: /g\n" +
		"User-agent: MJ12bot\nUser-agent: Sogou web spider\nAllow: /\nUser-agent: googlebot\nDisallow: /h\nUser-agent: Last\n")
	for _, c := range []struct {
		agent       robots.Agent
		url         string
		line, group int
	}{
		{robots.NewAgent("Other"), "/g", 2, 1},
		{robots.NewAgent("GOOGLEBOT"), "/h", 9, 8},
		{robots.NewAgent("Googlebot-Image", "Googlebot"), "/g", 4, 3},
		{robots.NewAgent("mj12bot"), "/", 7, 5},
		{robots.NewAgent("Sogou web spider"), "/", 7, 5},
		{robots.NewAgent("Last"), "/", 0, 10},
	} {
		verdict := file.Rules(c.agent).Verdict(c.url)
		assert.Equal(t, []int{c.line, c.group}, []int{verdict.Line(), verdict.Group.Line()}, c.agent)
	}
	assert.Equal(t, robots.Verdict{Allowed: true}, file.Rules(robots.Agent{Tokens: []string{"Ads"}, IgnoresWildcard: true}).Verdict("/"))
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
	file, agent := robots.Parse("User-agent: *\n"+text.String()), robots.NewAgent("Googlebot")
	for range 100 {
		file.Rules(agent).Verdict("/")
	}
	assert.Zero(t, testing.AllocsPerRun(100, func() { file.Rules(agent).Verdict("https://example.com/section-7/a%20b.type9") }))
}

func TestDeclarationsIgnoreSpellingAndOrder(t *testing.T) {
	d := robots.Parse("User-agent: *\ncontent-signal: Search = yes,ai-train=no\nUser-agent: Bot\nCRAWL-DELAY: 5\nsitemap: https://example.com/Map.xml\n").Declarations()
	assert.Equal(t, []robots.Declaration{{Key: "Content-Signal", Value: "ai-train=no, search=yes", Line: 2}}, d.For(robots.NewAgent("Other")))
	assert.Equal(t, []robots.Declaration{{Key: "Crawl-delay", Value: "5", Line: 4}}, d.For(robots.NewAgent("bot")))
	assert.Equal(t, []robots.Declaration{{Key: "Sitemap", Value: "https://example.com/Map.xml", Line: 5}}, d.General)
}
