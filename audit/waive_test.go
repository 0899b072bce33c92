package audit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestWhatAWaiverMatches(t *testing.T) {
	const openToAAndB = "User-agent: *\nDisallow: /private\nUser-agent: A\nAllow: /\nUser-agent: B\nAllow: /\n"
	web := audittest.Web{"www.a.test/robots.txt": audittest.OK(openToAAndB)}
	for _, c := range []struct {
		waiver  string
		status  result.Status
		notices []string
	}{
		{`site: "*.a.test"`, result.Waived, nil},
		{`label: {Client: acme}, target: /private`, result.Waived, nil},
		{`site: "*", agents: [a, b]`, result.Waived, nil},
		{`site: "*", until: 2027-01-05`, result.Waived, nil},
		{`site: "*", until: 31/12/2026`, result.Fail, nil},
		{`site: "*", agents: A`, result.Fail, nil},
		{`site: a.test`, result.Fail, []string{"waiver-unused"}},
		{`site: "*", target: /other`, result.Fail, []string{"waiver-unused"}},
	} {
		t.Run(c.waiver, func(t *testing.T) {
			report := audittest.Run(t, web, `
sites: {site: www.a.test, labels: {client: Acme}}
expect: {blocked: /private}
waivers: {reason: Agreed, check: blocked, `+c.waiver+"}")

			var notices []string
			for _, notice := range report.Notices {
				notices = append(notices, notice.Check)
			}
			assert.Equal(t, c.status, report.Sites[0].Results[0].Status)
			assert.Equal(t, c.notices, notices)
			assert.Equal(t, c.status == result.Waived, report.Verdict() == result.Pass)
		})
	}
}

func TestAWaiverForAnOutageCoversItsEffects(t *testing.T) {
	web := audittest.Web{"a.test/*": audittest.Answer(403, "")}
	report := audittest.Run(t, web, "sites: a.test\nwaivers: {site: a.test, check: robots-refused, reason: Firewall}")

	want := []string{"allowed waived", "sitemap waived", "robots-refused waived"}
	assert.Equal(t, want, audittest.Outcomes(&report.Sites[0]))
}

func TestAWaiverForOneAgentHidesNothingOfAnother(t *testing.T) {
	for body, want := range map[string]result.Status{
		webPage: result.Waived,
		webPage + `<meta name="robots" content="noindex">`: result.Fail,
	} {
		web := audittest.Serving("User-agent: Bingbot\nDisallow: /p")
		web["a.test/p"] = audittest.OK(body)
		report := audittest.Run(t, web, `
sites: a.test
expect: {indexable: /p}
waivers: {site: a.test, check: indexable, agents: Bingbot, reason: r}`)

		assert.Equal(t, want, report.Sites[0].Results[0].Status, body)
	}
}

func TestAWaiverForACheckMustCoverAllItsAgents(t *testing.T) {
	web := audittest.Serving("User-agent: *\nDisallow: /\n")
	for scope, want := range map[string]string{
		"agents: search-engines": "site-blocked waived",
		"agents: Googlebot":      "site-blocked fail",
		"target: /":              "site-blocked waived",
		"target: /other":         "site-blocked fail",
	} {
		report := audittest.Run(t, web, `
sites: a.test
expect: {blocked: /private}
waivers: {site: a.test, check: site-blocked, reason: r, `+scope+"}")

		assert.Equal(t, []string{"blocked pass", want}, audittest.Outcomes(&report.Sites[0]), scope)
	}
}

func TestWaiversForACheckMustCoverAllItsURLs(t *testing.T) {
	web := audittest.Serving(
		"User-agent: *\nDisallow: /tmp\nDisallow: /customers\nUser-agent: Googlebot\nDisallow: /x\n",
	)
	run := func(targets ...string) (*result.Result, []result.Result) {
		var waivers strings.Builder
		for _, target := range targets {
			waivers.WriteString(
				"- {site: a.test, check: group-overrides-wildcard, reason: r, target: " + target + "}\n",
			)
		}
		report := audittest.Run(t, web, "sites: a.test\nexpect: {allowed: /}\nwaivers:\n"+waivers.String())
		return &report.Sites[0].Results[1], report.Notices
	}
	for waived, open := range map[string]string{"/tmp": "/customers", "/customers": "/tmp"} {
		r, notices := run(waived)
		assert.Equal(t, result.Fail, r.Status)
		assert.Contains(t, r.Message, "No waiver covers "+open+".")
		assert.Empty(t, notices, "the waiver is not unused")
	}
	r, _ := run("/tmp", "/customers")
	assert.Equal(t, result.Waived, r.Status)
}
