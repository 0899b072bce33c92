package repair_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

func TestMain(m *testing.M) { robotstest.Main(m, "600") }

var (
	all     = crawlers.Selection{All: true}
	private = repair.Goal{Pattern: "/private", Agents: all}
)

func agents(tokens ...string) (list []robots.Agent) {
	for _, token := range tokens {
		crawler, _ := crawlers.Find(token)
		list = append(list, crawler.Agent)
	}
	return list
}

func TestRepairs(t *testing.T) {
	for _, c := range []struct {
		name, before string // "+" marks the lines that the repair adds
		goal         repair.Goal
	}{
		{"no file", "+User-agent: *\n+Disallow: /private\n", private},
		{"nothing to do", "User-agent: *\nDisallow: /p", private},
		{"every group, with its line ends", "# hi\r\nUser-agent: *\r\nDisallow: /a # why\r\n+Disallow: /private\r\n\r\nUser-agent: Bot\r\nAllow: /\r\n+Disallow: /private\r\n", private},
		{"a hole", "User-agent: *\nDisallow: /private\nAllow: /private/press\n+Disallow: /private/press*\n", private},
		{"a wildcard hole", "User-agent: *\nDisallow: /private\nAllow: /*.woff2$\n+Disallow: /private**\n", private},
		{"an exception keeps its verdict", "User-agent: *\nDisallow: /admin/a\n+Disallow: /admin/\n", repair.Goal{Pattern: "/admin/", Except: []string{"/admin/ajax"}, Agents: all}},
		{"an open exception stays open", "User-agent: *\nDisallow: /b\n+Disallow: /admin/\n+Allow: /admin/ajax\n", repair.Goal{Pattern: "/admin/", Except: []string{"/admin/ajax"}, Agents: all}},
		{"own group copies *", "User-agent: *\nDisallow: /a\n+\n+User-agent: GPTBot\n+Disallow: /a\n+Disallow: /blog\n", repair.Goal{Pattern: "/blog", Agents: crawlers.Selection{Agents: agents("GPTBot")}}},
		{"and its signals", "User-agent: *\nCrawl-delay: 5\nDisallow:\n+\n+User-agent: GPTBot\n+Disallow: /blog\n+Crawl-delay: 5\n", repair.Goal{Pattern: "/blog", Agents: crawlers.Selection{Agents: agents("GPTBot")}}},
		{"but not what it supersedes", "User-agent: *\nDisallow: /a\nAllow: /a/b\n+\n+User-agent: GPTBot\n+User-agent: CCBot\n+Disallow: /\n", repair.Goal{Pattern: "/", Agents: crawlers.Selection{Agents: agents("GPTBot", "CCBot")}}},
		{"an excepted agent is kept as it was", "User-agent: *\nDisallow: /a\n+Disallow: /private\n+\n+User-agent: Twitterbot\n+Disallow: /a\n", repair.Goal{Pattern: "/private", Agents: crawlers.Selection{All: true, Except: agents("Twitterbot")}}},
		{"a last group without rules", "User-agent: Bot\n+Disallow:\nCrawl-delay: 1\n+\n+User-agent: GPTBot\n+Disallow: /\n", repair.Goal{Pattern: "/", Agents: crawlers.Selection{Agents: agents("GPTBot")}}},
		{"Bing's reading", "User-agent: *\nCrawl-delay: 1\nUser-agent: Bot\nDisallow: /private\n+\n+User-agent: *\n+Disallow: /private\n", private},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := regexp.MustCompile(`(?m)^\+.*\n`).ReplaceAllString(c.before, "")
			result, err := repair.Repair(robots.Parse(before), []repair.Goal{c.goal})
			require.NoError(t, err)
			assert.Equal(t, strings.ReplaceAll(c.before, "+", ""), result.Text)
		})
	}
}

func TestWhatCannotBeRepairedIsExplained(t *testing.T) {
	_, err := repair.Repair(robots.Parse(""), []repair.Goal{private, {Pattern: "/private/press$", Allowed: true, Agents: all}})
	assert.ErrorContains(t, err, "contradicts itself: /private/press must be both")
	_, err = repair.Repair(robots.Parse("User-agent: *\nDisallow: /*page*\n"), []repair.Goal{{Pattern: "/page$", Allowed: true, Agents: all}})
	assert.ErrorContains(t, err, `no rule can outrank "Disallow: /*page*" on /page`)
	_, err = repair.Repair(robots.Parse("User-agent: *\nCrawl-delay: 5\nUser-agent: Bad\nDisallow: /\n"), []repair.Goal{{Pattern: "/$", Allowed: true, Agents: crawlers.Selection{Agents: agents("Bingbot")}}})
	assert.ErrorContains(t, err, "only line 2 parts two of them")
}

func TestThousandsOfKeyURLs(t *testing.T) {
	var goals []repair.Goal
	for i := range 5000 {
		goals = append(goals, repair.Goal{Pattern: fmt.Sprintf("/shop/%d$", i), Allowed: true, Agents: all})
	}
	result, err := repair.Repair(robots.Parse("User-agent: *\nDisallow: /shop\n"), goals)
	require.NoError(t, err)
	assert.Len(t, result.Edits[0].Lines, len(goals))
}

var urls, everyone = robotstest.URLs(), agents("*", "Alpha", "Beta", "Gamma")

func isRight(before, after *robots.File, goals []repair.Goal) bool {
	for _, agent := range everyone {
		was, now := before.Rules(agent), after.Rules(agent)
		for _, url := range urls {
			want := was.Verdict(url).Allowed
			for _, goal := range goals {
				if (robots.Region{Match: []string{goal.Pattern}, Except: goal.Except}).Has(url) && goal.Agents.Covers(agent) {
					want = goal.Allowed
				}
			}
			if now.Verdict(url).Allowed != want {
				return false
			}
		}
	}
	return true
}

func TestRepairAgreesWithBruteForce(t *testing.T) {
	repaired, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		before := robots.Parse(robotstest.File(t))
		goals := make([]repair.Goal, rapid.IntRange(1, 2).Draw(t, "goals"))
		for i := range goals {
			goals[i] = repair.Goal{
				Pattern: robotstest.Pattern(t), Allowed: rapid.Bool().Draw(t, "allowed"),
				Except: rapid.SliceOfN(rapid.Custom(robotstest.Pattern), 0, 1).Draw(t, "except"),
				Agents: rapid.SampledFrom([]crawlers.Selection{all, {Agents: agents("Alpha")}, {All: true, Except: agents("Beta")}}).Draw(t, "agents"),
			}
		}
		result, err := repair.Repair(before, goals)
		if err != nil {
			require.NotContains(t, err.Error(), "no added lines give", "the plan failed its own proof")
			if !strings.Contains(err.Error(), "contradicts") {
				refused++
			}
			return
		}
		repaired++
		require.True(t, isRight(before, robots.Parse(result.Text), goals), result.Text)

		again, err := repair.Repair(robots.Parse(result.Text), goals)
		require.NoError(t, err)
		require.Equal(t, result.Text, again.Text)

		// Without any one line added to an existing group, the policy is not met, or something else has changed.
		for i, edit := range result.Edits {
			for j, line := range edit.Lines {
				if edit.After > 0 && line != "Disallow:" {
					fewer := slices.Clone(result.Edits)
					fewer[i].Lines = slices.Replace(slices.Clone(edit.Lines), j, j+1, "Disallow:")
					changes := robots.NewProver().Diff(robots.Parse(result.Text), robots.Parse(repair.Apply(before.Text(), fewer)), everyone, 1)
					require.NotEmpty(t, changes, "%q is redundant in\n%s", line, result.Text)
				}
			}
		}
	})
	assert.Less(t, refused*20, repaired, "too many consistent policies were refused")
}

func TestRepairOfRealFiles(t *testing.T) {
	for host, text := range robotstest.Corpus(t) {
		result, err := repair.Repair(robots.Parse(text), []repair.Goal{private})
		if len(text) > robots.MaxSize && err != nil {
			require.ErrorContains(t, err, "500 KiB", host)
			continue
		}
		require.NoError(t, err, host)
		after := robots.Parse(result.Text)
		for _, agent := range all.Among(crawlers.Everyone(after)) {
			require.False(t, after.Rules(agent).Verdict("/private/x").Allowed, "%s: %s", host, agent)
		}
		again, err := repair.Repair(after, []repair.Goal{private})
		require.NoError(t, err, host)
		require.Empty(t, again.Edits, host)
	}
}

func FuzzRepair(f *testing.F) {
	f.Add("User-agent: *\nCrawl-delay: 1\nUser-agent: Bingbot\nAllow: /private/index.html", "private")
	f.Add("\xEF\xBBuser-agent:MJ12bot\rallow:*$\r\nuser-agent:MJ", "*.pdf$")
	f.Fuzz(func(t *testing.T, text, pattern string) {
		goals := []repair.Goal{{Pattern: robots.Path("/" + pattern), Agents: all}}
		if result, err := repair.Repair(robots.Parse(text), goals); err == nil {
			again, err := repair.Repair(robots.Parse(result.Text), goals)
			require.NoError(t, err)
			require.Equal(t, result.Text, again.Text)
		}
	})
}
