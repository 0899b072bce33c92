package repair_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

var (
	all     = crawlers.Selection{All: true}
	private = repair.Goal{Pattern: "/private", Agents: all}
)

func agents(tokens ...string) []robots.Agent {
	var list []robots.Agent
	for _, token := range tokens {
		crawler, _ := crawlers.Find(token)
		list = append(list, crawler.Agent)
	}
	return list
}

func only(tokens ...string) crawlers.Selection {
	return crawlers.Selection{Agents: agents(tokens...)}
}

func allExcept(tokens ...string) crawlers.Selection {
	return crawlers.Selection{All: true, Except: agents(tokens...)}
}

func TestRepairs(t *testing.T) {
	cases := []struct {
		name string
		goal repair.Goal
		text string // "+" marks the lines that the repair adds
	}{
		{
			name: "no file",
			goal: private,
			text: "+User-agent: *\n+Disallow: /private\n",
		},
		{
			name: "nothing to do",
			goal: private,
			text: "User-agent: *\nDisallow: /p",
		},
		{
			name: "every group, with its line ends",
			goal: private,
			text: "# hi\r\nUser-agent: *\r\nDisallow: /a # why\r\n+Disallow: /private\r\n\r\n" +
				"User-agent: Bot\r\nAllow: /\r\n+Disallow: /private\r\n",
		},
		{
			name: "an Allow inside the goal",
			goal: private,
			text: "User-agent: *\nDisallow: /private\nAllow: /private/press\n+Disallow: /private/press*\n",
		},
		{
			name: "a wildcard Allow that reaches into the goal",
			goal: private,
			text: "User-agent: *\nDisallow: /private\nAllow: /*.woff2$\n+Disallow: /private**\n",
		},
		{
			name: "an exception keeps its verdict",
			goal: repair.Goal{Pattern: "/admin/", Except: []string{"/admin/ajax"}, Agents: all},
			text: "User-agent: *\nDisallow: /admin/a\n+Disallow: /admin/\n",
		},
		{
			name: "an open exception stays open",
			goal: repair.Goal{Pattern: "/admin/", Except: []string{"/admin/ajax"}, Agents: all},
			text: "User-agent: *\nDisallow: /b\n+Disallow: /admin/\n+Allow: /admin/ajax\n",
		},
		{
			name: "own group copies *",
			goal: repair.Goal{Pattern: "/blog", Agents: only("GPTBot")},
			text: "User-agent: *\nDisallow: /a\n+\n+User-agent: GPTBot\n+Disallow: /a\n+Disallow: /blog\n",
		},
		{
			name: "own group copies signals",
			goal: repair.Goal{Pattern: "/blog", Agents: only("GPTBot")},
			text: "User-agent: *\nCrawl-delay: 5\nDisallow:\n" +
				"+\n+User-agent: GPTBot\n+Disallow: /blog\n+Crawl-delay: 5\n",
		},
		{
			name: "own group leaves out rules that the goal supersedes",
			goal: repair.Goal{Pattern: "/", Agents: only("GPTBot", "CCBot")},
			text: "User-agent: *\nDisallow: /a\nAllow: /a/b\n" +
				"+\n+User-agent: GPTBot\n+User-agent: CCBot\n+Disallow: /\n",
		},
		{
			name: "own group shows that a rule is left out on purpose",
			goal: repair.Goal{Pattern: "/a", Allowed: true, Agents: only("GPTBot")},
			text: "User-agent: *\nDisallow: /a/b\n+\n+User-agent: GPTBot\n+Allow: /a\n",
		},
		{
			name: "each group that is named by a whole header",
			goal: private,
			text: "User-agent: *\nDisallow: /private\n" +
				"User-agent: Mozilla/5.0 (A)\nDisallow: /a\n+Disallow: /private\n" +
				"User-agent: Mozilla/5.0 (B)\nDisallow: /b\n+Disallow: /private\n",
		},
		{
			name: "an excepted agent is kept as it was",
			goal: repair.Goal{Pattern: "/private", Agents: allExcept("Twitterbot")},
			text: "User-agent: *\nDisallow: /a\n+Disallow: /private\n+\n+User-agent: Twitterbot\n+Disallow: /a\n",
		},
		{
			name: "a last group without rules",
			goal: repair.Goal{Pattern: "/", Agents: only("GPTBot")},
			text: "User-agent: Bot\n+Disallow:\nCrawl-delay: 1\n+\n+User-agent: GPTBot\n+Disallow: /\n",
		},
		{
			name: "Bing's reading",
			goal: private,
			text: "User-agent: *\nCrawl-delay: 1\nUser-agent: Bot\nDisallow: /private\n" +
				"+\n+User-agent: *\n+Disallow: /private\n",
		},
		{
			name: "a pattern that is not escaped",
			goal: repair.Goal{Pattern: "/café bar", Except: []string{"/café bar/menu"}, Agents: all},
			text: "+User-agent: *\n+Disallow: /caf%C3%A9%20bar\n+Allow: /caf%C3%A9%20bar/menu\n",
		},
		{
			name: "a rule with a raw space blocks nothing",
			goal: repair.Goal{Pattern: "/a%20b", Agents: all},
			text: "User-agent: *\nDisallow: /a b\n+Disallow: /a%20b\n",
		},
	}
	addedLine := regexp.MustCompile(`(?m)^\+.*\n`)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			before := addedLine.ReplaceAllString(c.text, "")
			result, err := repair.Repair(robots.Parse(before), repair.Request{Goals: []repair.Goal{c.goal}})
			require.NoError(t, err)
			assert.Equal(t, strings.ReplaceAll(c.text, "+", ""), result.After)
		})
	}
}

func TestWhatCannotBeRepairedIsExplained(t *testing.T) {
	cases := []struct {
		text  string
		goals []repair.Goal
		want  string
	}{
		{
			goals: []repair.Goal{private, {Pattern: "/private/press$", Allowed: true, Agents: all}},
			want:  "contradicts itself: /private/press must be both",
		},
		{
			text:  "User-agent: *\nDisallow: /*page*\n",
			goals: []repair.Goal{{Pattern: "/page$", Allowed: true, Agents: all}},
			want:  `no rule can outrank "Disallow: /*page*" on /page`,
		},
		{
			text:  "User-agent: *\nCrawl-delay: 5\nUser-agent: Bad\nDisallow: /\n",
			goals: []repair.Goal{{Pattern: "/$", Allowed: true, Agents: only("Bingbot")}},
			want:  "only line 2 parts two of them",
		},
		{
			text:  strings.Repeat("#\n", robots.MaxSize/2-1),
			goals: []repair.Goal{private},
			want:  "larger than the 500 KiB",
		},
		{
			goals: []repair.Goal{{Pattern: "private", Agents: all}},
			want:  `"private": a pattern must start with`,
		},
	}
	for _, c := range cases {
		_, err := repair.Repair(robots.Parse(c.text), repair.Request{Goals: c.goals})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestThousandsOfKeyURLs(t *testing.T) {
	var goals []repair.Goal
	for i := range 5000 {
		goals = append(goals, repair.Goal{Pattern: fmt.Sprintf("/shop/%d$", i), Allowed: true, Agents: all})
	}
	result, err := repair.Repair(robots.Parse("User-agent: *\nDisallow: /shop\n"), repair.Request{Goals: goals})
	require.NoError(t, err)
	assert.Len(t, result.Edits[0].Add, len(goals))
}

func TestRepairOfRealFiles(t *testing.T) {
	for host, text := range robotstest.Corpus(t) {
		result, err := repair.Repair(robots.Parse(text), repair.Request{Goals: []repair.Goal{private}})
		if len(text) > robots.MaxSize && err != nil {
			require.ErrorContains(t, err, "500 KiB", host)
			continue
		}
		require.NoError(t, err, host)
		after := robots.Parse(result.After)
		for _, agent := range all.Among(crawlers.Everyone(after)) {
			require.False(t, after.Rules(agent).Verdict("/private/x").Allowed, "%s: %s", host, agent)
		}
		again, err := repair.Repair(after, repair.Request{Goals: []repair.Goal{private}})
		require.NoError(t, err, host)
		require.Empty(t, again.Edits, host)
	}
}

func FuzzRepair(f *testing.F) {
	f.Add("User-agent: *\nCrawl-delay: 1\nUser-agent: Bingbot\nAllow: /private/index.html", "private")
	f.Add("\xEF\xBBuser-agent:MJ12bot\rallow:*$\r\nuser-agent:MJ", "*.pdf$")
	f.Fuzz(func(t *testing.T, text, pattern string) {
		goals := []repair.Goal{{Pattern: robots.Path("/" + pattern), Agents: all}}
		result, err := repair.Repair(robots.Parse(text), repair.Request{Goals: goals})
		if err != nil {
			return
		}
		again, err := repair.Repair(robots.Parse(result.After), repair.Request{Goals: goals})
		require.NoError(t, err)
		require.Equal(t, result.After, again.After)
	})
}
