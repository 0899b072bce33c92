package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

func TestAdviceToRemoveARuleSaysWhatElseItDoes(t *testing.T) {
	for _, c := range []struct{ name, text, expect, says string }{
		{
			name:   "the only rule of a group",
			text:   "User-agent: Bingbot\nDisallow: /\n\nUser-agent: BadBot\nDisallow: /\n",
			expect: "{allowed: /}",
			says:   `If "Disallow: /" (line 2) is a mistake, change it to "Disallow:" with no path. Do not just delete`,
		},
		{
			name:   "the same, without an expectation on it",
			text:   "User-agent: Bingbot\nDisallow: /\n\n" + star + "Disallow: /a\n",
			expect: "{sitemap: absent}",
			says:   `change it to "Disallow:" with no path.`,
		},
		{
			name:   "the same, in another check's advice",
			text:   "User-agent: Bot\nDisallow: /a\n\nUser-agent: Bot\nAllow: /a\n",
			expect: "{sitemap: absent}",
			says:   "Line 2 is the only rule of its group",
		},
		{
			name:   "other crawlers in the group",
			text:   "User-agent: Bingbot\nUser-agent: GPTBot\nUser-agent: BadBot\nDisallow: /\n",
			expect: "{allowed: /}",
			says:   "remove it. That opens the whole site to Bingbot, GPTBot and BadBot,",
		},
		{
			name:   "a rule that is meant for the next group",
			text:   "User-agent: Googlebot\nCrawl-delay: 5\nUser-agent: BadBot\nDisallow: /\n",
			expect: "{allowed: /}",
			says:   "End the group of Googlebot",
		},
		{
			name:   "other URLs",
			text:   star + "Disallow: /p\n",
			expect: "{indexable: /products}",
			says:   "That opens the URLs that match /p to all crawlers without a group of their own,",
		},
		{
			name:   "a second rule behind the first",
			text:   star + "Disallow: /\nDisallow: /*\n",
			expect: "{allowed: /}",
			says:   `If "Disallow: /" (line 2) and "Disallow: /*" (line 3) are mistakes, remove them.`,
		},
		{
			name:   "an expectation that rests on the rule",
			text:   star + "Disallow: /\n",
			expect: "[{allowed: /}, {blocked: /private}]",
			says:   `It also opens what must stay closed (/private)`,
		},
		{
			name:   "too many rules",
			text:   star + "Disallow: /a\nDisallow: /b\nDisallow: /c\nDisallow: /d\nDisallow: /e\nDisallow: /f\n",
			expect: `{allowed: "/*"}`,
			says:   "Narrow or remove the rules that block it,",
		},
	} {
		var advice []string
		for _, r := range auditText(t, c.text, "expect: "+c.expect).Results {
			advice = append(advice, r.Fix)
		}
		assert.Contains(t, strings.Join(advice, "\n"), c.says, c.name)
	}
}

func TestAClosedSiteMayBeStaging(t *testing.T) {
	const closed = star + "Disallow: /\n"
	web := audittest.Web{
		"staging.a.test/robots.txt": audittest.OK(closed),
		"www.a.test/robots.txt":     audittest.OK(closed),
	}
	sites := audittest.Run(t, web, "sites: [staging.a.test, www.a.test]").Sites

	assert.Regexp(t, `^This looks like a staging site\. If it is one, do not open it`, sites[0].Results[0].Fix)
	assert.Regexp(t, `^If "Disallow: /" .*\nIf this is a staging site, do not open it`, sites[1].Results[0].Fix)
	assert.Empty(t, sites[0].Patch)
	assert.Empty(t, sites[1].Patch)
}
