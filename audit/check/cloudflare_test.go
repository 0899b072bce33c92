package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

func injected(feature, lines string) string {
	return "# BEGIN Cloudflare " + feature + "\n" + lines + "# END Cloudflare " + feature + "\n"
}

func TestAdviceOnInjectedLinesPointsToTheDashboard(t *testing.T) {
	for _, feature := range []string{"Managed content", "Bot Preference Sync"} {
		text := injected(feature, "User-agent: Bingbot\nDisallow: /\n") + star + "Disallow: /a\n"
		allowed := audittest.Judge(t, audittest.Serving(text), "{allowed: /}")
		for _, fix := range []string{allowed.Fix, findingsOn(t, text)["site-blocked"].Fix} {
			assert.Contains(t, fix, "Cloudflare dashboard")
			assert.NotRegexp(t, "(?i)remove|after line", fix)
		}
	}
}

func TestAdviceOnOwnLinesLeavesOutCloudflare(t *testing.T) {
	text := injected("Managed content", "User-agent: GPTBot\nDisallow: /\n") + star + "Disallow: /\n"
	assert.NotContains(t, findingsOn(t, text)["site-blocked"].Fix, "Cloudflare")
}

func TestRulesAreNeverAddedToTheInjectedBlock(t *testing.T) {
	block := injected("Managed content", star+"Allow: /\n")
	for own, want := range map[string]string{
		"":                                  "\n" + star + "Disallow: /a\n",
		"User-agent: GPTBot\nDisallow: /\n": "User-agent: GPTBot\nDisallow: /\n\n" + star + "Disallow: /a\n",
		star + "Disallow: /b\n":             star + "Disallow: /b\nDisallow: /a\n",
	} {
		site := auditText(t, block+own, "expect: {blocked: /a}")
		assert.Contains(t, site.Results[0].Fix, "Cloudflare dashboard")
		assert.Equal(t, block+want, audittest.Patched(t, block+own, site.Patch))
		assert.Equal(t, want, audittest.Patched(t, own, site.Patch), "it must apply to the site's own file too")
	}
}

func TestAReopenedSiteIsOneFinding(t *testing.T) {
	found := alarmsOn(t, injected("Bot Preference Sync", star+"Allow: /\n")+star+"Disallow: /\n")
	require.Len(t, found, 1)
	assert.Equal(t, "cdn-managed", found[0].Check)
}

func TestCloudflaresCommentsAreNoFile(t *testing.T) {
	const notice = "# As a condition of accessing this website, you agree to some terms.\n"
	assert.Contains(t, findingsOn(t, notice), "robots-missing")
	assert.NotContains(t, findingsOn(t, notice+star+"Disallow: /a\n"), "robots-missing")
	assert.NotContains(t, findingsOn(t, "# Everything is open.\n"), "robots-missing")
}

func TestAdviceWithoutAFileIsToServeOne(t *testing.T) {
	for _, web := range []audittest.Web{
		{"a.test/robots.txt": audittest.Answer(404, "")},
		{"a.test/robots.txt": audittest.Redirect("/robots.txt")},
	} {
		site := audittest.Run(t, web, "sites: a.test\nexpect: {blocked: /a}").Sites[0]
		assert.Contains(t, site.Results[0].Fix, "Make the site's server answer /robots.txt with a file that blocks /a.")
		assert.Equal(t, star+"Disallow: /a\n", audittest.Patched(t, "", site.Patch))
	}
}
