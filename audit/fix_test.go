package audit_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/robots"
)

// fix repairs the robots.txt of a.test. The rest of the config is in YAML.
func fix(t *testing.T, web audittest.Web, yaml string) (*audit.Fixed, error) {
	t.Helper()
	cfg := audittest.Load(t, web, "sites: a.test\n"+yaml)
	return audit.Fix(t.Context(), &cfg.Policy, cfg.Sites[0], audit.Options{Fetch: &cfg.Fetch, Now: audittest.Now})
}

func TestFixMeetsTheExpectations(t *testing.T) {
	for name, c := range map[string]struct{ before, yaml, after string }{
		"nothing to do": {staffClosed, "expect: {blocked: /staff/}", staffClosed},
		"a rule":        {staffClosed, "expect: {blocked: /cart}", staffClosed + "Disallow: /cart\n"},
		"a web page":    {webPage, "expect: {allowed: /}", "User-agent: *\nDisallow:\n"},
		"no sitemap":    {staffClosed + "Sitemap: https://a.test/s.xml\n", "expect: {sitemap: absent}", staffClosed},
		"a sitemap": {
			before: staffClosed,
			yaml:   "expect: {sitemap: /s.xml}",
			after:  staffClosed + "\nSitemap: https://a.test/s.xml\n",
		},
		"a waived rule": {
			before: staffClosed,
			yaml:   "expect: {blocked: /cart}\nwaivers: {site: a.test, check: blocked, reason: r}",
			after:  staffClosed,
		},
	} {
		t.Run(name, func(t *testing.T) {
			fixed, err := fix(t, audittest.Serving(c.before), c.yaml)
			require.NoError(t, err)
			assert.Equal(t, c.after, fixed.After)
			assert.Equal(t, c.after, audittest.Patched(t, c.before, fixed.Diff("robots.txt", 1)))
			assert.Empty(t, fixed.Notes)
			assert.False(t, fixed.Unmet)
		})
	}
}

func TestFixNotesWhatNoRuleCanSettle(t *testing.T) {
	requests := 0
	web := audittest.Serving(staffClosed)
	web["a.test/admin"] = func(http.ResponseWriter, *http.Request) { requests++ }
	fixed, err := fix(t, web, "expect: {protected: /admin}")

	require.NoError(t, err)
	assert.True(t, fixed.Unmet)
	require.Len(t, fixed.Notes, 1)
	assert.Contains(t, fixed.Notes[0], "Not settled by this file: protected: /admin (error).")
	assert.Equal(t, 1, requests)
}

func TestFixNotesThatAClosedSiteStaysClosedToOthers(t *testing.T) {
	fixed, err := fix(t, audittest.Serving("User-agent: *\nDisallow: /\n"), `expect: {allowed: "/*"}`)

	require.NoError(t, err)
	assert.False(t, fixed.Unmet)
	require.Len(t, fixed.Notes, 1)
	assert.Contains(t, fixed.Notes[0], `Every other crawler is still blocked by "Disallow: /" (line 2).`)
}

func TestFixDoesNotOpenAFewPagesOfAClosedSite(t *testing.T) {
	const closed = "User-agent: *\nDisallow: /\n"
	for _, c := range []struct{ text, expect string }{
		{text: closed, expect: "{allowed: /}"},
		{text: closed, expect: "{allowed: [/, /pricing, /blog/*]}"},
		{text: closed, expect: "{indexable: /}"},
		{text: closed, expect: "{blocked: /private}"},
		{text: closed + "Allow: /$\n", expect: "{allowed: /}"},
		{text: "User-agent: Bingbot\nDisallow: /\n", expect: "{allowed: /}"},
		{text: "User-agent: OAI-SearchBot\nDisallow: /\n", expect: "{allowed: /, agents: ai-search}"},
	} {
		fixed, err := fix(t, audittest.Serving(c.text), "expect: "+c.expect)
		require.NoError(t, err)
		assert.Equal(t, c.text, fixed.After, c.expect)
		assert.True(t, fixed.Unmet, c.expect)
		assert.Contains(t, strings.Join(fixed.Notes, "\n"), `If "Disallow: /" (line 2) is a mistake`, c.expect)
	}
}

func TestFixOpensAPageOfASiteThatIsMeantToBeClosed(t *testing.T) {
	for _, yaml := range []string{
		"expect: [{allowed: /press}, {blocked: /, except: /press}]",
		"expect: {allowed: /press}\nchecks: {site-blocked: off}",
		"expect: {allowed: /press}\nwaivers: {site: a.test, check: site-blocked, reason: r}",
	} {
		fixed, err := fix(t, audittest.Serving("User-agent: *\nDisallow: /\n"), yaml)
		require.NoError(t, err)
		assert.True(t, robots.Parse(fixed.After).Allowed("Googlebot", "/press"), yaml)
		assert.False(t, fixed.Unmet, yaml)
	}
}

func TestFixReadsEachSitemapOnce(t *testing.T) {
	requests := 0
	web := audittest.Serving(staffClosed + "Sitemap: https://a.test/s.xml\n")
	web["a.test/s.xml"] = func(w http.ResponseWriter, r *http.Request) {
		requests++
		audittest.OK("https://a.test/\n")(w, r)
	}
	fixed, err := fix(t, web, "expect: [{blocked: /cart}, {sitemap: valid}]")

	require.NoError(t, err)
	assert.Empty(t, fixed.Notes)
	assert.Equal(t, 1, requests)
}

func TestFixLeavesCloudflaresBlockAlone(t *testing.T) {
	const block = "# BEGIN Cloudflare Managed content\nUser-agent: *\nAllow: /\n# END Cloudflare Managed content\n"
	fixed, err := fix(t, audittest.Serving(block), "expect: {blocked: /cart}")

	require.NoError(t, err)
	assert.Equal(t, block+"\nUser-agent: *\nDisallow: /cart\n", fixed.After)
	require.Len(t, fixed.Notes, 1)
	assert.Contains(t, fixed.Notes[0], "Cloudflare adds the lines up to line 4.")
}

func TestFixRefusesAFileThatItCannotSeeWhole(t *testing.T) {
	for says, web := range map[string]audittest.Web{
		"saved as UTF-16":     audittest.Serving("\xFF\xFEU\x00s\x00"),
		"larger than 500 KiB": audittest.Serving(strings.Repeat("#\n", robots.MaxSize)),
		"rules are unknown":   answering(503, ""),
	} {
		_, err := fix(t, web, "expect: {blocked: /cart}")
		assert.ErrorContains(t, err, says)
	}
}
