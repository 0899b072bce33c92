package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	privateClosed = "User-agent: *\nDisallow: /private\n"
	// Google reads these two groups as one, and Bing as two.
	fusedGroups = "User-agent: *\nCrawl-delay: 5\nUser-agent: BadBot\nDisallow: /private\n"
)

// fileCase is an expectation on a robots.txt, and its result.
type fileCase struct {
	robotsTxt, expect string
	status            result.Status
	says              string
}

func testFileCases(t *testing.T, cases []fileCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.expect, func(t *testing.T) {
			r := audittest.Judge(t, audittest.Serving(c.robotsTxt), c.expect)
			assert.Equal(t, c.status, r.Status, r.Message)
			assert.Contains(t, r.Message, c.says)
		})
	}
}

func TestBlocked(t *testing.T) {
	const ownGroup = privateClosed + "User-agent: Googlebot\nDisallow: /x\n"
	testFileCases(t, []fileCase{
		{
			privateClosed, "{blocked: /private}",
			result.Pass, "Every URL under /private is blocked for every crawler. " +
				"Ad crawlers are not bound by the * group: " +
				"AdsBot-Google, AdsBot-Google-Mobile and Mediapartners-Google can still get in.",
		},
		{
			privateClosed, "{blocked: /private, agents: [all, AdsBot-Google]}",
			result.Fail, "AdsBot-Google can fetch /private: the * group does not bind it",
		},
		{
			privateClosed, "{blocked: /private, agents: ai-assistants}",
			result.Pass, "ChatGPT-User, Perplexity-User, meta-externalfetcher, Amzn-User and 2 more " +
				"may ignore robots.txt",
		},
		{privateClosed, "{blocked: /private, agents: __usage_ai-training}", result.Fail, "does not bind it"},
		{privateClosed, `{blocked: "https://a.test/private/私"}`, result.Pass, "is blocked"},
		{
			ownGroup, "{blocked: /private}",
			result.Fail, "Googlebot can fetch /private: " +
				"its own group (line 3) replaces the * group and has no rule for it.",
		},
		{
			ownGroup, "{blocked: /private, except_agents: Googlebot}",
			result.Pass, "can get in too, by obeying the group of an excepted crawler",
		},
		{ownGroup, "{blocked: /private, agents: Applebot}", result.Fail, "Applebot can fetch"},
		{privateClosed + "User-agent: Google-Extended\nAllow: /\n", "{blocked: /private}", result.Pass, "is blocked"},
		{
			privateClosed + "User-agent: 360Spider\nAllow: /\n", "{blocked: /private}",
			result.Fail, "360Spider can fetch",
		},
		{
			privateClosed + "Allow: /*.woff2$\n", "{blocked: /private}",
			result.Fail, `can fetch a URL such as /private.woff2: "Allow: /*.woff2$" (line 3) opens it.`,
		},
		{
			privateClosed + "Allow: /private/index.html\n", "{blocked: /private, except: /private/index.html}",
			result.Fail, "can fetch /private/: the Allow for its index page (line 3)",
		},
		{
			privateClosed + "Allow: /private/press\n", "{blocked: /private, except: /private/press}",
			result.Pass, "except /private/press",
		},
		{
			"User-agent: *\nDisallow: /private/\n", "{blocked: /private}",
			result.Fail, "The file blocks /private/ (line 2), but not /private itself",
		},
		{
			"User-agent: Googlebot\nDisallow: /\n", "{blocked: /private}",
			result.Fail, "Bingbot and other crawlers can fetch /private: the file has no * group.",
		},
		{
			fusedGroups, "{blocked: /private}",
			result.Unknown, "For Bingbot, /private is blocked if the file is read as Google does, and allowed if",
		},
		{fusedGroups, "{blocked: /private, agents: Googlebot}", result.Pass, "is blocked for Googlebot"},
	})
}

func TestAllowed(t *testing.T) {
	testFileCases(t, []fileCase{
		{fusedGroups, "{allowed: /private}", result.Fail, "Googlebot cannot fetch /private"},
		{privateClosed, "{allowed: /}", result.Pass, "Only this one URL was checked."},
		{privateClosed, `{allowed: "/*"}`, result.Fail, "cannot fetch /private"},
		{privateClosed, `{allowed: "/*", except: /private}`, result.Pass, "except /private is allowed"},
		{
			"User-agent: *\nDisallow: /*?sort=\n",
			`{allowed: "/shop/*"}`,
			result.Fail,
			"cannot fetch a URL such as /shop/x?sort=",
		},
	})
}

func TestAISearchNeedsMoreThanTheHomePage(t *testing.T) {
	const visible = "{allowed: /, agents: ai-search}"
	testFileCases(t, []fileCase{
		{privateClosed, visible, result.Pass, "is allowed for the AI search crawlers"},
		{
			"User-agent: PerplexityBot\nDisallow: /\nAllow: /$", visible,
			result.Fail, "PerplexityBot can fetch no page but the home page",
		},
	})
}

func TestEvidenceCoversEachGroup(t *testing.T) {
	const robotsTxt = privateClosed +
		"User-agent: A\nUser-agent: B\nDisallow: /x\n" +
		"User-agent: C\nAllow: /private/c\nDisallow: /\n"
	r := audittest.Judge(t, audittest.Serving(robotsTxt), "{blocked: /private}")

	assert.Equal(t, []result.Evidence{
		{Agents: []string{"A", "B"}, URL: "/private", Line: 3, Text: "User-agent: A"},
		{Agents: []string{"C"}, URL: "/private/c", Line: 7, Text: "Allow: /private/c"},
	}, r.Evidence)
}

func TestSiteBlockedIsSaidOnceOrNotAtAll(t *testing.T) {
	for expect, want := range map[string][]string{
		"{blocked: /private}":               {"blocked pass", "site-blocked fail"},
		"{allowed: /}":                      {"allowed fail"},
		"{blocked: /}":                      {"blocked pass"},
		"{blocked: /, agents: Googlebot}":   {"blocked pass", "site-blocked fail"},
		"{blocked: /, agents: ai-training}": {"blocked pass", "site-blocked fail"},
		"{hidden: /}":                       {"hidden fail"},
	} {
		report := audittest.Run(t, audittest.Serving("User-agent: *\nDisallow: /\n"), "sites: a.test\nexpect: "+expect)
		assert.Equal(t, want, audittest.Outcomes(&report.Sites[0]), expect)
	}
}
