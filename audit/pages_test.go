package audit_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
)

const (
	plainPage   = "<!doctype html><title>Hi</title>"
	noindexPage = `<!doctype html><body><META Name="Robots" content="follow, NOINDEX">`
	open        = "User-agent: *\nDisallow:\n"
)

func TestExpectationsOnPages(t *testing.T) {
	tag := func(values ...string) http.HandlerFunc {
		for i := range values {
			values[i] = "X-Robots-Tag: " + values[i]
		}
		return at.OK(plainPage, values...)
	}
	for _, c := range []struct {
		name                         string
		robots                       string
		page                         http.HandlerFunc
		indexable, hidden, protected audit.Status
	}{
		{"open", open, at.OK(plainPage), "pass", "fail", "fail"},
		{"meta in the body", open, at.OK(noindexPage), "fail", "pass", "fail"},
		{"meta in a comment or script", open, at.OK("<!doctype html><!-- " + noindexPage + " --><script>'" + noindexPage + "'</script>"), "pass", "fail", "fail"},
		{"none", open, tag("none"), "fail", "pass", "fail"},
		{"not that none", open, tag("max-image-preview:none", "max-snippet: 20, max-image-preview: none"), "pass", "fail", "fail"},
		{"one engine only", open, tag("googlebot: nofollow, noindex"), "fail", "fail", "fail"},
		{"each engine", open, tag("googlebot: noindex", "BingBot: none"), "fail", "pass", "fail"},
		{"a prefix ends with its header", open, tag("otherbot: nofollow", "noindex"), "fail", "pass", "fail"},
		{"another crawler", open, tag("otherbot: nofollow, noindex"), "pass", "fail", "fail"},
		{"expired", open, tag("unavailable_after: Friday, 25-Jun-10 15:00:00 GMT"), "fail", "pass", "fail"},
		{"not yet expired", open, tag("unavailable_after: 2030-01-01"), "pass", "fail", "fail"},
		{"only disallowed", "User-agent: *\nDisallow: /p", at.OK(plainPage), "fail", "fail", "fail"},
		{"noindex behind Disallow", "User-agent: *\nDisallow: /p", at.OK(noindexPage), "fail", "fail", "fail"},
		{"gone", open, at.Answer(410, ""), "fail", "pass", "fail"},
		{"password", open, at.Answer(401, ""), "fail", "pass", "pass"},
		{"forbidden", open, at.Answer(403, ""), "unknown", "pass", "pass"},
		{"sign-in", open, at.Redirect("https://id.elsewhere.test/oauth2/authorize?state=1"), "fail", "pass", "pass"},
		{"sign-in by its form", open, at.Redirect("/members?next=/p"), "fail", "pass", "pass"},
		{"a redirect to a page with a login box", open, at.Redirect("/members"), "pass", "fail", "fail"},
		{"a redirect to docs about auth", open, at.Redirect("/docs/auth/"), "pass", "fail", "fail"},
		{"a description that reads like a rule", open, at.OK(plainPage + `<meta name=description content="Googlebot: noindex, Bingbot: noindex">`), "pass", "fail", "fail"},
		{"cut short before its noindex", open, at.OK(plainPage, "Content-Length: 900"), "unknown", "unknown", "unknown"},
		{"a redirect to a blocked page", "User-agent: *\nDisallow: /members", at.Redirect("/members"), "fail", "fail", "fail"},
		{"firewall with its own noindex", open, at.OK(noindexPage + `<script src="/_Incapsula_Resource">`), "unknown", "unknown", "unknown"},
		{"server error", open, at.Answer(500, ""), "fail", "unknown", "unknown"},
	} {
		t.Run(c.name, func(t *testing.T) {
			requests := 0
			web := at.Web{"a.test/robots.txt": at.OK(c.robots), "a.test/docs/auth/": at.OK(plainPage), "a.test/members": at.OK(plainPage + "<input type=password>")}
			web["a.test/p"] = func(w http.ResponseWriter, r *http.Request) { requests++; c.page(w, r) }
			r := at.Run(t, web, "sites: a.test\nexpect: [{indexable: /p}, {hidden: /p}, {protected: /p}]").Sites[0].Results
			assert.Equal(t, []audit.Status{c.indexable, c.hidden, c.protected}, []audit.Status{r[0].Status, r[1].Status, r[2].Status}, "%s\n%s\n%s", r[0].Message, r[1].Message, r[2].Message)
			assert.Equal(t, 1, requests)
		})
	}
}

func TestA403EverywhereMayBeAimedAtUs(t *testing.T) {
	web := at.Web{"a.test/*": at.Answer(403, "")}
	assert.Equal(t, audit.Unknown, judge(t, web, "{protected: /}").Status)
	assert.Equal(t, []string{"protected pass"}, at.Outcomes(at.Run(t, web, "sites: a.test\nexpect: {protected: /, status: 403}").Sites[0]))
}

func TestStaging(t *testing.T) {
	for name, c := range map[string]struct {
		web  at.Web
		want audit.Status
	}{
		"password everywhere":     {at.Web{"a.test/*": at.Answer(401, "")}, audit.Pass},
		"noindex everywhere":      {at.Web{"a.test/robots.txt": at.OK(open), "a.test/": at.OK(noindexPage), "a.test/*": at.Answer(404, noindexPage)}, audit.Pass},
		"noindex at home only":    {at.Web{"a.test/robots.txt": at.OK(open), "a.test/": at.OK(noindexPage), "a.test/*": at.OK(plainPage)}, audit.Fail},
		"password at home only":   {at.Web{"a.test/robots.txt": at.OK(open), "a.test/": at.Answer(401, "")}, audit.Unknown},
		"nothing but 404":         {at.Web{"a.test/robots.txt": at.OK(open)}, audit.Unknown},
		"Disallow and no noindex": {at.Web{"a.test/robots.txt": at.OK("User-agent: *\nDisallow: /"), "a.test/*": at.OK(plainPage)}, audit.Fail},
	} {
		assert.Equal(t, c.want, at.Run(t, c.web, "sites: {site: a.test, policy: staging}").Sites[0].Status, name)
	}
}

func TestAssets(t *testing.T) {
	home := at.OK(plainPage + `<link rel=stylesheet href="build/a.css"><script src="https://cdn.test/build/a.js"></script>`)
	for rule, want := range map[string]audit.Status{"/admin": audit.Pass, "/build/a.js": audit.Pass, "/build/": audit.Fail, "/*.js$": audit.Fail} {
		r := judge(t, at.Web{"a.test/robots.txt": at.OK("User-agent: *\nDisallow: " + rule), "a.test/": home}, "{assets: crawlable}")
		assert.Equal(t, want, r.Status, r.Message)
	}
}

func TestVariants(t *testing.T) {
	const rules = "User-agent: *\nDisallow: /a\n"
	for want, twin := range map[audit.Status]http.HandlerFunc{
		audit.Pass: at.OK("# the same by effect\nUser-agent: *\nDisallow: /a*\n"), audit.Fail: at.Answer(404, ""), audit.Unknown: at.Answer(500, ""),
	} {
		r := judge(t, at.Web{"a.test/robots.txt": at.OK(rules), "http://a.test/robots.txt": at.Redirect("https://a.test/robots.txt"), "www.a.test/*": twin}, "{variants: consistent}")
		assert.Equal(t, want, r.Status, r.Message)
	}
	assert.Contains(t, judge(t, serving(rules), "{variants: consistent}").Message, "https://www.a.test does not exist")
}

func TestSitemapsAreValid(t *testing.T) {
	urlset := func(paths ...string) string {
		return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>https://a.test` + strings.Join(paths, "</loc></url><url><loc>https://a.test") + "</loc></url></urlset>"
	}
	index := func(path string) string {
		return "<sitemapindex><sitemap><loc>https://a.test" + path + "</loc></sitemap></sitemapindex>"
	}
	for _, c := range []struct {
		name, line string
		sitemap    http.HandlerFunc
		status     audit.Status
		says       string
	}{
		{"index", "https://a.test/map", at.OK(index("/pages")), audit.Pass, "2 URLs in 2 files"},
		{"relative", "/map", at.OK(urlset("/a")), audit.Pass, "not a full URL, and was read as https://a.test/map"},
		{"blank before XML", "https://a.test/map", at.OK("\n\n <?xml version=\"1.0\"?>" + urlset("/a")), audit.Pass, "white space before its XML declaration"},
		{"robots.txt itself", "https://a.test/robots.txt", nil, audit.Fail, "is not a sitemap"},
		{"HTML entity", "https://a.test/map", at.OK(urlset("/a", "/caf&eacute;-list", "/b")), audit.Fail, "malformed XML"},
		{"cycle", "https://a.test/map", at.OK(index("/map")), audit.Fail, "is an index itself"},
		{"missing child", "https://a.test/map", at.OK(index("/none")), audit.Fail, "answers 404"},
		{"blocked URLs", "https://a.test/map", at.OK(urlset("/a", "/cart/1", "/cart/2")), audit.Fail, "2 URLs that robots.txt blocks, such as /cart/1 and /cart/2"},
		{"another host", "https://a.test/map", at.OK(urlset("/a", ".evil.test/b")), audit.Fail, "1 URL on another host"},
		{"blocked itself", "https://a.test/cart.xml", nil, audit.Fail, "blocks the sitemap itself"},
		{"refused", "https://a.test/map", at.Answer(403, ""), audit.Unknown, "403"},
		{"cut short", "https://a.test/map", at.OK("https://a.test/a\n", "Content-Length: 99"), audit.Unknown, "cut short"},
	} {
		r := judge(t, at.Web{"a.test/robots.txt": at.OK("User-agent: *\nDisallow: /cart\nSitemap: " + c.line), "a.test/map": c.sitemap, "a.test/cart.xml": at.OK(urlset("/a")), "a.test/pages": at.OK(urlset("/a", "/b"))}, "{sitemap: valid}")
		assert.Equal(t, c.status, r.Status, c.name)
		assert.Contains(t, r.Message, c.says, c.name)
	}
}

func TestAWaiverForOneAgentHidesNothingOfAnother(t *testing.T) {
	for page, want := range map[string]audit.Status{plainPage: audit.Waived, noindexPage: audit.Fail} {
		web := at.Web{"a.test/robots.txt": at.OK("User-agent: Bingbot\nDisallow: /p"), "a.test/p": at.OK(page)}
		assert.Equal(t, want, judge(t, web, "{indexable: /p}\nwaivers: {site: a.test, check: indexable, agents: Bingbot, reason: r}").Status)
	}
}
