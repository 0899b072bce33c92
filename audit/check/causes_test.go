package check_test

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	everyone   = "Googlebot, Bingbot and other crawlers"
	star       = "User-agent: *\n"
	ownSitemap = "Sitemap: https://example.com/s.xml"
)

// alarms returns the findings that are errors or warnings.
func alarms(results iter.Seq[result.Result]) []result.Result {
	var found []result.Result
	for r := range results {
		if r.IsFinding() && r.Severity > result.Info {
			found = append(found, r)
		}
	}
	return found
}

func alarmsOn(t *testing.T, text string) []result.Result {
	t.Helper()
	return alarms(maps.Values(findingsOn(t, text)))
}

// alarmsOnFile audits a.test, and leaves out what the checks say of its pages.
func alarmsOnFile(t *testing.T, text, config string) []result.Result {
	t.Helper()
	web := audittest.Serving(text)
	web["a.test/"] = audittest.OK("<html><title>Home</title><p>Welcome</p></html>")
	report := audittest.Run(t, web, "sites: a.test\n"+config)
	return alarms(slices.Values(report.Sites[0].Results))
}

func TestACauseIsNamedInOneFinding(t *testing.T) {
	const openA = everyone + " can fetch /a: "
	for _, c := range []struct{ text, check, message, fix string }{
		{
			`User-agent: *\nDisallow: /a`, "invalid-agent",
			openA + `the file has the text "\n" in place of a line break`, "real line break",
		},
		{
			`# Ours\r\nUser-agent: *\r\nDisallow: /a\r\n`, "invalid-line",
			openA + `the file has the text "\r\n"`, "real line break",
		},
		{`"User-agent: *\nDisallow: /a\n"`, "invalid-line", openA + `the file has the text "\n"`, "real line break"},
		{"User-agent: *`nDisallow: /a", "invalid-agent", openA + "the file has the text \"`n\"", "real line break"},
		{
			"User-agent: *<br>\nDisallow: /a<BR />\n", "invalid-agent",
			openA + `the file has the text "<br>"`, "real line break",
		},
		{"User-agent：*\nDisallow: /a\n", "invalid-line", openA + "the full-width colon", "English input"},
		{
			"User-agent：*\nDisallow：/a\nSitemap：https://example.com/s.xml", "invalid-line",
			openA + "the full-width colon", "User-agent: *",
		},
		{"User-agent: ＊\nDisallow: /a\n", "invalid-agent", openA + `the full-width character "＊"`, "User-agent: *"},
		{star + "Disallow: ／a\n", "invalid-path", openA + `the full-width character "／"`, "Disallow: /a"},
		{star + "Disallow: /a" + ownSitemap, "invalid-path", openA + "a line break is missing", "own line"},
		{star + "Disallow: /b Disallow: /a", "invalid-path", everyone + " can fetch /", "own line"},
		{star + "Crawl-delay: 5Disallow: /a", "invalid-line", openA + "a line break is missing", "own line"},
		{ownSitemap + "User-agent: *\nDisallow: /a", "invalid-line", openA + "a line break is missing", "own line"},
		{star + "Allow: /" + ownSitemap, "invalid-path", "Crawlers are not told of the sitemap", "own line"},
		{
			star + "User-agent: GPTBot Disallow: /\nDisallow: /a\n", "invalid-agent",
			"GPTBot is not blocked: its Disallow rule is on the same line as its name (line 2).",
			"closes the site to search engines",
		},
		{
			star + "Disallow: /aUser-agent: BadBot\nDisallow: /\n", "site-blocked",
			"Googlebot and Bingbot cannot fetch /: a line break is missing", "own line",
		},
		{
			star + "<<<<<<< HEAD\nDisallow: /a\n=======\nAllow: /a\n>>>>>>> allow-a\n", "invalid-line",
			"Crawlers obey the lines of two versions at once: the file has an unresolved merge conflict (line 2).",
			"Resolve",
		},
		{
			star + "<<<<<<< HEAD\nDisallow: /a\n=======\nDisallow: /\n>>>>>>> staging\n", "site-blocked",
			"Googlebot and Bingbot cannot fetch /: the file has an unresolved merge conflict", "Resolve",
		},
	} {
		t.Run(c.text, func(t *testing.T) {
			found := alarmsOn(t, c.text)
			require.Len(t, found, 1)
			assert.Equal(t, c.check, found[0].Check)
			assert.True(t, strings.HasPrefix(found[0].Message, c.message), found[0].Message)
			assert.Contains(t, found[0].Fix, c.fix)
		})
	}
}

func TestLookalikesAreNotGarbled(t *testing.T) {
	for _, line := range []string{
		`Disallow: /docs\news`, "Disallow: /商品（新）", "Disallow: /wiki/Sitemap:Help", "Disallow: /*?host:x",
		"# Disallow: /a Disallow: /b", `# Saved in C:\new`, "# 注意：/a", "Disallow: /a # Allow: /b",
	} {
		assert.Empty(t, findingsOn(t, star+line+"\n"), line)
	}
	assert.Empty(t, alarmsOn(t, star+"=======\nDisallow: /a\n"))
}

func TestAFailedExpectationNamesItsCause(t *testing.T) {
	found := alarmsOnFile(t, "User-agent：*\nDisallow: /a\n", "expect: [{blocked: /a}]")
	require.Len(t, found, 1)
	assert.Equal(t, "blocked", found[0].Check)
	assert.Contains(t, found[0].Message, "can fetch /a: the full-width colon")
	assert.NotContains(t, found[0].Fix, "add")
}

func TestALesserFailureGivesWayToItsCause(t *testing.T) {
	found := alarmsOnFile(t, star+"Disallow: /a"+ownSitemap, "expect: [{sitemap: present, severity: warning}]")
	require.Len(t, found, 1)
	assert.Equal(t, "invalid-path", found[0].Check)
}

func TestAnUnrelatedFailureKeepsItsAdvice(t *testing.T) {
	found := alarmsOnFile(t, "User-agent：*\nDisallow: /a\n", "expect: [{blocked: /b}]")
	require.Len(t, found, 2)
	assert.NotContains(t, found[0].Message, "full-width")
}

func TestAWaiverDoesNotHideACause(t *testing.T) {
	config := "expect: [{blocked: /a}]\nwaivers: [{site: a.test, check: blocked, reason: Known, until: 2027-06-01}]"
	found := alarmsOnFile(t, "User-agent：*\nDisallow: /a\nDisallow: /b\n", config)
	assert.Len(t, found, 2)
}
