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
	for _, text := range []string{block, block + "User-agent: GPTBot\nDisallow: /\n"} {
		fix := audittest.Judge(t, audittest.Serving(text), "{blocked: /a}").Fix
		assert.Contains(t, fix, "Cloudflare dashboard")
		assert.Contains(t, fix, "  User-agent: *\n  Disallow: /a")
		assert.NotContains(t, fix, "After line")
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
		assert.Equal(
			t,
			"Make the site's server answer /robots.txt with a file that has these lines:\n"+
				"  User-agent: *\n  Disallow: /a",
			audittest.Judge(t, web, "{blocked: /a}").Fix,
		)
	}
}
