package check_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	plainPage   = "<!doctype html><title>Hi</title>"
	noindexPage = `<!doctype html><body><META Name="Robots" content="follow, NOINDEX">`
	allOpen     = "User-agent: *\nDisallow:\n"
)

// tagged answers with a page that has an X-Robots-Tag header for each value.
func tagged(values ...string) http.HandlerFunc {
	var headers []string
	for _, value := range values {
		headers = append(headers, "X-Robots-Tag: "+value)
	}
	return audittest.OK(plainPage, headers...)
}

// pageStatuses are the results of the three expectations on one page.
type pageStatuses struct{ indexable, hidden, protected result.Status }

func TestIndexableHiddenAndProtected(t *testing.T) {
	var (
		listed     = pageStatuses{indexable: result.Pass, hidden: result.Fail, protected: result.Fail}
		unlisted   = pageStatuses{indexable: result.Fail, hidden: result.Pass, protected: result.Fail}
		halfHidden = pageStatuses{indexable: result.Fail, hidden: result.Fail, protected: result.Fail}
		locked     = pageStatuses{indexable: result.Fail, hidden: result.Pass, protected: result.Pass}
		refused    = pageStatuses{indexable: result.Unknown, hidden: result.Pass, protected: result.Pass}
		broken     = pageStatuses{indexable: result.Fail, hidden: result.Unknown, protected: result.Unknown}
		unseen     = pageStatuses{indexable: result.Unknown, hidden: result.Unknown, protected: result.Unknown}
	)
	const (
		quotedNoindex = "<!doctype html><!-- " + noindexPage + " --><script>'" + noindexPage + "'</script>"
		description   = plainPage + `<meta name=description content="Googlebot: noindex, Bingbot: noindex">`
		firewallPage  = noindexPage + `<script src="/_Incapsula_Resource">`
	)
	for _, c := range []struct {
		name     string
		disallow string
		page     http.HandlerFunc
		want     pageStatuses
	}{
		{"open", "", audittest.OK(plainPage), listed},
		{"meta in the body", "", audittest.OK(noindexPage), unlisted},
		{"meta in a comment or script", "", audittest.OK(quotedNoindex), listed},
		{"none", "", tagged("none"), unlisted},
		{"not that none", "", tagged("max-image-preview:none", "max-snippet: 20, max-image-preview: none"), listed},
		{"one engine only", "", tagged("googlebot: nofollow, noindex"), halfHidden},
		{"each engine", "", tagged("googlebot: noindex", "BingBot: none"), unlisted},
		{"a prefix ends with its header", "", tagged("otherbot: nofollow", "noindex"), unlisted},
		{"another crawler", "", tagged("otherbot: nofollow, noindex"), listed},
		{"expired", "", tagged("unavailable_after: Friday, 25-Jun-10 15:00:00 GMT"), unlisted},
		{"not yet expired", "", tagged("unavailable_after: 2030-01-01"), listed},
		{"only disallowed", "/p", audittest.OK(plainPage), halfHidden},
		{"noindex behind Disallow", "/p", audittest.OK(noindexPage), halfHidden},
		{"gone", "", audittest.Answer(410, ""), unlisted},
		{"password", "", audittest.Answer(401, ""), locked},
		{"forbidden", "", audittest.Answer(403, ""), refused},
		{"sign-in", "", audittest.Redirect("https://id.elsewhere.test/oauth2/authorize?state=1"), locked},
		{"sign-in by its form", "", audittest.Redirect("/members?next=/p"), locked},
		{"a redirect to a page with a login box", "", audittest.Redirect("/members"), listed},
		{"a redirect to docs about auth", "", audittest.Redirect("/docs/auth/"), listed},
		{"a description that reads like a rule", "", audittest.OK(description), listed},
		{"cut short before its noindex", "", audittest.OK(plainPage, "Content-Length: 900"), unseen},
		{"a redirect to a blocked page", "/members", audittest.Redirect("/members"), halfHidden},
		{"firewall with its own noindex", "", audittest.OK(firewallPage), unseen},
		{"server error", "", audittest.Answer(500, ""), broken},
	} {
		t.Run(c.name, func(t *testing.T) {
			requests := 0
			web := audittest.Serving("User-agent: *\nDisallow: " + c.disallow)
			web["a.test/docs/auth/"] = audittest.OK(plainPage)
			web["a.test/members"] = audittest.OK(plainPage + "<input type=password>")
			web["a.test/p"] = func(w http.ResponseWriter, r *http.Request) {
				requests++
				c.page(w, r)
			}
			report := audittest.Run(t, web, "sites: a.test\nexpect: [{indexable: /p}, {hidden: /p}, {protected: /p}]")

			results := report.Sites[0].Results
			assert.Equal(t, c.want.indexable, results[0].Status, results[0].Message)
			assert.Equal(t, c.want.hidden, results[1].Status, results[1].Message)
			assert.Equal(t, c.want.protected, results[2].Status, results[2].Message)
			assert.Equal(t, 1, requests)
		})
	}
}

func TestAFileOnItsOwnCanFailAPageButNotPassIt(t *testing.T) {
	const text = "User-agent: *\nDisallow: /private\nDisallow: /*.css\n"
	for _, c := range []struct {
		key, target string
		want        result.Status
	}{
		{"indexable", "/private", result.Fail},
		{"indexable", "/", result.Unknown},
		{"assets", "crawlable", result.Fail},
		{"sitemap", "valid", result.Fail},
		{"hidden", "/private", result.Unknown},
		{"protected", "/private", result.Unknown},
		{"variants", "consistent", result.Unknown},
	} {
		e, err := check.Expect(c.key, c.target, policy.Options{})
		require.NoError(t, err)
		site := &policy.Site{
			LocalFile: &policy.LocalFile{Name: "robots.txt", Text: text},
			Expect:    []*policy.Expectation{e},
		}
		report, err := audit.Run(t.Context(), &policy.Policy{Sites: []*policy.Site{site}}, audit.Options{})
		require.NoError(t, err)

		r := report.Sites[0].Results[0]
		assert.Equal(t, c.key, r.Check, r.Message)
		assert.Equal(t, c.want, r.Status, "%s: %s", e.Label, r.Message)
	}
}
