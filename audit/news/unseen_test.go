package news_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	closedFile   = "User-agent: *\nDisallow: /\n"
	soundFile    = "User-agent: *\nDisallow: /private\nSitemap: https://a.test/sitemap.xml\n"
	noindexPage  = `<!doctype html><meta name="robots" content="noindex">`
	parkingPage  = "<!doctype html><title>This domain has expired</title><h1>Buy this domain</h1>"
	anyOtherPage = "<!doctype html><title>Back soon</title>"
)

// night audits a.test, and returns its verdict and its trends.
func (d *diary) night(robotsTxt, home http.HandlerFunc, yaml string) (result.Status, []string) {
	d.t.Helper()
	sites := audittest.Web{"a.test/robots.txt": robotsTxt, "a.test/": home}
	d.runWeb(sites, "sites: a.test\n"+yaml)
	assert.Equal(d.t, result.StatusOf(d.last.Sites[0].Results), d.last.Sites[0].Status)
	return d.last.Verdict(), d.trends()
}

func assertNothingResolved(t *testing.T, events []string, context ...any) {
	t.Helper()
	assert.NotRegexp(t, "resolved|changed", strings.Join(events, ", "), context...)
}

func TestAPageInTheFilesPlaceResolvesNothing(t *testing.T) {
	healthy := audittest.OK(audittest.HomePage)
	firewall := audittest.Answer(http.StatusAccepted, "", "SG-Captcha: challenge")
	nights := map[string][2]http.HandlerFunc{
		"any web page":                  {audittest.OK(anyOtherPage), audittest.OK(anyOtherPage)},
		"a firewall":                    {firewall, firewall},
		"a parking page":                {audittest.OK(parkingPage), audittest.OK(parkingPage)},
		"a parking service's own rules": {audittest.OK("User-agent: *\nAllow: /\n"), audittest.OK(parkingPage)},
	}
	for _, policy := range []string{"", "expect: {blocked: /private}", "expect: {indexable: /}"} {
		for name, answers := range nights {
			d := newDiary(t)
			d.night(audittest.OK(closedFile), healthy, policy)
			for range 2 {
				verdict, events := d.night(answers[0], answers[1], policy)
				assert.NotEqual(t, result.Pass, verdict, "%s, %s", name, policy)
				assertNothingResolved(t, events, "%s, %s", name, policy)
			}
			verdict, events := d.night(audittest.OK(closedFile), healthy, policy)
			assert.Equal(t, result.Fail, verdict)
			assert.NotRegexp(t, "new|changed", strings.Join(events, ", "), "%s, %s", name, policy)
		}
	}
}

func TestAPageResolvesNothingInRunsOfTheSameSecond(t *testing.T) {
	d, healthy := newDiary(t), audittest.OK(audittest.HomePage)
	d.night(audittest.OK(closedFile), healthy, "")
	d.interval = 0
	for range 2 {
		_, events := d.night(audittest.OK(anyOtherPage), healthy, "")
		assertNothingResolved(t, events)
	}
}

func TestABlankHomePageResolvesNoNoindex(t *testing.T) {
	d, file := newDiary(t), audittest.OK(soundFile)
	d.night(file, audittest.OK(noindexPage), "")
	verdict, events := d.night(file, audittest.Answer(http.StatusOK, "", "Content-Type: text/html"), "")
	assert.Equal(t, result.Unknown, verdict)
	assertNothingResolved(t, events)
}

func TestWaivingTheWebPageWithdrawsWhatItHides(t *testing.T) {
	d, healthy := newDiary(t), audittest.OK(audittest.HomePage)
	d.night(audittest.OK(closedFile), healthy, "")
	verdict, events := d.night(healthy, healthy, "waivers: {site: a.test, check: html-body, reason: An app}")
	assert.Equal(t, result.Pass, verdict)
	assertNothingResolved(t, events)
}

func TestASiteThatAlwaysAnswersWithAPageCanStillBeFixed(t *testing.T) {
	d, healthy := newDiary(t), audittest.OK(audittest.HomePage)
	d.night(healthy, audittest.OK(noindexPage), "")
	_, events := d.night(healthy, healthy, "")
	assert.Equal(t, []string{"resolved home-noindex"}, events)
}

func TestAHomePageThatIsNotSeenResolvesNothing(t *testing.T) {
	file := audittest.OK(soundFile)
	challenge := audittest.Answer(http.StatusForbidden, "", "Cf-Mitigated: challenge")
	for _, broken := range []http.HandlerFunc{audittest.OK(noindexPage), audittest.Answer(500, "")} {
		d := newDiary(t)
		d.night(file, broken, "")
		verdict, events := d.night(file, challenge, "")
		assert.Equal(t, result.Unknown, verdict)
		assertNothingResolved(t, events)

		verdict, events = d.night(file, audittest.OK(audittest.HomePage), "")
		assert.Equal(t, result.Pass, verdict)
		assert.Contains(t, events, "resolved home-error")
	}
}

func TestLosingTheFileDoesNotFixItsTypo(t *testing.T) {
	d := newDiary(t)
	assert.Contains(t, d.runFile(soundFile+"Dissalow: /drafts\n", ""), "new misspelled-directive")
	assert.NotContains(t, d.run(http.NotFound, ""), "resolved misspelled-directive")
}

func TestCriticalFindingsComeFirstAndKeepTheirLevel(t *testing.T) {
	events := newDiary(t).runFiles("expect: {blocked: /private}", "User-agent: *\nDisallow: /cart\n", closedFile)
	require.Len(t, events, 2)
	assert.True(t, events[0].Critical)
	assert.Equal(t, result.LevelError, events[0].Level)
	assert.Contains(t, events[0].String(), "New (critical): b.test")
	assert.False(t, events[1].Critical)
}

func TestAnUnchangedFileResolvesNothing(t *testing.T) {
	const file = "User-agent: Bingbot\nDisallow: /\n"
	d := newDiary(t)
	assert.Contains(t, d.runFile(file, "expect: {sitemap: absent}"), "new site-blocked")
	assert.Empty(t, d.runFile(file, "expect: {sitemap: absent}\nagents: {search-engines: [Googlebot]}"))
}

func TestAFirewallNightErasesNoHijackOnASiteThatExpectsIndexable(t *testing.T) {
	const policy = "expect: {indexable: /}"
	d, file := newDiary(t), audittest.OK(soundFile)
	hijacked := audittest.OK(`<!doctype html><link rel="canonical" href="https://casino.test/">`)
	d.night(file, hijacked, policy)
	d.night(file, audittest.Answer(http.StatusForbidden, "", "Cf-Mitigated: challenge"), policy)
	_, events := d.night(file, hijacked, policy)
	assert.NotContains(t, events, "new home-elsewhere")
}

func TestTheFirstFileAfterAnAppShellIsAChange(t *testing.T) {
	d := newDiary(t)
	d.runFile(anyOtherPage, "")
	assert.Contains(t, d.runFile(soundFile, ""), "changed")
}
