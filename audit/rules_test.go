package audit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/lint"
)

// judge audits one site, a.test, with one expectation, and returns that result.
func judge(t *testing.T, web at.Web, expectation string) *audit.Result {
	t.Helper()
	return at.Run(t, web, "sites: a.test\nexpect: "+expectation).Sites[0].Results[0]
}

func serving(robots string) at.Web { return at.Web{"a.test/robots.txt": at.OK(robots)} }

func TestExpectationsOnRules(t *testing.T) {
	const closed = "User-agent: *\nDisallow: /private\n"
	const fused = "User-agent: *\nCrawl-delay: 5\nUser-agent: BadBot\nDisallow: /private\n"
	for _, c := range []struct {
		robots, expect string
		status         audit.Status
		message        string
	}{
		{closed, "{blocked: /private}", audit.Pass, "Every URL under /private is blocked for every crawler. Ad crawlers are not bound by the * group: AdsBot-Google, AdsBot-Google-Mobile and Mediapartners-Google can still get in."},
		{closed, "{blocked: /private, agents: [all, AdsBot-Google]}", audit.Fail, "AdsBot-Google can fetch /private: the * group does not bind it"},
		{closed, "{blocked: /private, agents: ai-assistants}", audit.Pass, "ChatGPT-User, Perplexity-User, meta-externalfetcher, Amzn-User and Google-Agent may ignore robots.txt"},
		{closed, "{blocked: /private, agents: __usage_ai-training}", audit.Fail, "does not bind it"},
		{closed, `{blocked: "https://a.test/private/私"}`, audit.Pass, ""},
		{closed + "User-agent: Googlebot\nDisallow: /x\n", "{blocked: /private}", audit.Fail, "Googlebot can fetch /private: its own group (line 3) replaces the * group and has no rule for it."},
		{closed + "User-agent: Googlebot\nDisallow: /x\n", "{blocked: /private, except_agents: Googlebot}", audit.Pass, "can get in too, by obeying the group of an excepted crawler"},
		{closed + "User-agent: Googlebot\nDisallow: /x\n", "{blocked: /private, agents: Applebot}", audit.Fail, "Applebot can fetch"},
		{closed + "User-agent: Google-Extended\nAllow: /\n", "{blocked: /private}", audit.Pass, ""},
		{closed + "User-agent: 360Spider\nAllow: /\n", "{blocked: /private}", audit.Fail, "360Spider can fetch"},
		{closed + "Allow: /*.woff2$\n", "{blocked: /private}", audit.Fail, `can fetch /private.woff2: "Allow: /*.woff2$" (line 3) opens it.`},
		{closed + "Allow: /private/index.html\n", "{blocked: /private, except: /private/index.html}", audit.Fail, "can fetch /private/: the Allow for its index page (line 3)"},
		{closed + "Allow: /private/press\n", "{blocked: /private, except: /private/press}", audit.Pass, "except /private/press"},
		{"User-agent: *\nDisallow: /private/\n", "{blocked: /private}", audit.Fail, "The file blocks /private/ (line 2), but not /private itself"},
		{"User-agent: Googlebot\nDisallow: /\n", "{blocked: /private}", audit.Fail, "Bingbot and other crawlers can fetch /private: the file has no * group."},
		{fused, "{blocked: /private}", audit.Unknown, "For Bingbot, /private is blocked if the file is read as Google does, and allowed if"},
		{fused, "{blocked: /private, agents: Googlebot}", audit.Pass, ""},
		{fused, "{allowed: /private}", audit.Fail, "Googlebot cannot fetch /private"},
		{closed, "{allowed: /}", audit.Pass, "Only this one URL was checked."},
		{closed, `{allowed: "/*"}`, audit.Fail, "cannot fetch /private"},
		{closed, `{allowed: "/*", except: /private}`, audit.Pass, ""},
		{"User-agent: *\nDisallow: /*?sort=\n", `{allowed: "/shop/*"}`, audit.Fail, "cannot fetch /shop/x?sort="},
		{"Sitemap: https://a.test/s.xml", "{sitemap: present}", audit.Pass, ""},
		{"Sitemap: /s.xml", "{sitemap: present}", audit.Fail, "not a full URL"},
		{"Sitemap: /s.xml", "{sitemap: absent}", audit.Fail, ""},
		{"Sitemap: https://A.test:443/s.xml", "{sitemap: /s.xml}", audit.Pass, ""},
		{"Sitemap: https://a.test/S.xml", "{sitemap: https://a.test/s.xml}", audit.Fail, ""},
	} {
		t.Run(c.expect, func(t *testing.T) {
			r := judge(t, serving(c.robots), c.expect)
			assert.Equal(t, c.status, r.Status, r.Message)
			assert.Contains(t, r.Message, c.message)
		})
	}
}

func TestEvidenceAndAdviceCoverEachGroup(t *testing.T) {
	r := judge(t, serving("User-agent: *\nDisallow: /private\nUser-agent: A\nUser-agent: B\nDisallow: /x\nUser-agent: C\nAllow: /private/c\nDisallow: /\n"), "{blocked: /private}")
	assert.Equal(t, []lint.Evidence{
		{Agents: []string{"A", "B"}, URL: "/private", Line: 3, Text: "User-agent: A"},
		{Agents: []string{"C"}, URL: "/private/c", Line: 7, Text: "Allow: /private/c"},
	}, r.Evidence)
	assert.Equal(t, "After line 5, add:\n  Disallow: /private\nAfter line 8, add:\n  Disallow: /private/c*", r.Fix)
	assert.Equal(t, r.ID, judge(t, serving("# moved\n\nUser-agent: A\n"), "{blocked: /private, severity: warning}").ID)
	assert.NotEqual(t, r.ID, judge(t, serving(""), "{blocked: /private, agents: A}").ID)
}

func TestSiteBlockedIsSaidOnceOrNotAtAll(t *testing.T) {
	for expect, want := range map[string][]string{
		"{blocked: /private}":               {"blocked pass", "site-blocked fail"},
		"{allowed: /}":                      {"allowed fail"},
		"{blocked: /}":                      {"blocked pass"},
		"{blocked: /, agents: Googlebot}":   {"blocked pass", "site-blocked fail"},
		"{blocked: /, agents: ai-training}": {"blocked pass", "site-blocked fail"},
		"{hidden: /}":                       {"hidden pass"},
	} {
		assert.Equal(t, want, at.Outcomes(at.Run(t, serving("User-agent: *\nDisallow: /\n"), "sites: a.test\nexpect: "+expect).Sites[0]), expect)
	}
}

func TestSitesWithOneFileKeepTheirOwnResults(t *testing.T) {
	same := at.OK("User-agent: *\nDisallow: /x\nSitemap: https://a.test/s.xml\n")
	report := at.Run(t, at.Web{"a.test/robots.txt": same, "b.test/robots.txt": same},
		"sites: [a.test, b.test]\nexpect: {blocked: /private}\nfetch: {concurrency: 1}\nwaivers: {site: a.test, check: blocked, reason: r}")
	assert.Equal(t, []string{"blocked waived"}, at.Outcomes(report.Sites[0]))
	assert.Equal(t, []string{"blocked fail", "sitemap-other-host fail"}, at.Outcomes(report.Sites[1]))
	assert.NotEqual(t, report.Sites[0].Results[0].ID, report.Sites[1].Results[0].ID)
}

func TestWaivers(t *testing.T) {
	web := at.Web{"www.a.test/robots.txt": at.OK("User-agent: *\nDisallow: /private\nUser-agent: A\nAllow: /\nUser-agent: B\nAllow: /\n")}
	for waiver, want := range map[string]string{
		`site: "*.a.test", check: blocked`:                        "waived",
		`label: {Client: acme}, check: blocked, target: /private`: "waived",
		`site: "*", check: blocked, agents: [a, b]`:               "waived",
		`site: "*", check: blocked, until: 2027-01-05`:            "waived",
		`site: "*", check: blocked, until: 31/12/2026`:            "fail",
		`site: "*", check: blocked, agents: A`:                    "fail",
		`site: a.test, check: blocked`:                            "fail, unused",
		`site: "*", check: blocked, target: /other`:               "fail, unused",
	} {
		report := at.Run(t, web, "sites: {site: www.a.test, labels: {client: Acme}}\nexpect: {blocked: /private}\nwaivers: {reason: Agreed, "+waiver+"}")
		got := string(report.Sites[0].Results[0].Status)
		if len(report.Notices) > 0 {
			got += ", " + strings.TrimPrefix(report.Notices[0].Check, "waiver-")
		}
		assert.Equal(t, want, got, waiver)
		assert.Equal(t, want == "waived", report.Verdict() == audit.Pass, waiver)
	}

	report := at.Run(t, at.Web{"a.test/*": at.Answer(403, "")}, "sites: a.test\nwaivers: {site: a.test, check: robots-refused, reason: Firewall}")
	assert.Equal(t, []string{"allowed waived", "sitemap waived", "robots-refused waived"}, at.Outcomes(report.Sites[0]))
}
