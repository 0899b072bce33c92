package check_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestSitemapLines(t *testing.T) {
	testFileCases(t, []fileCase{
		{"Sitemap: https://a.test/s.xml", "{sitemap: present}", result.Pass, "Line 1 names the sitemap"},
		{"Sitemap: /s.xml", "{sitemap: present}", result.Fail, "not a full URL"},
		{"Sitemap: /s.xml", "{sitemap: absent}", result.Fail, "Line 1 names the sitemap"},
		{"Sitemap: https://A.test:443/s.xml", "{sitemap: /s.xml}", result.Pass, "Line 1 names the sitemap"},
		{"Sitemap: https://a.test/S.xml", "{sitemap: https://a.test/s.xml}", result.Fail, "does not name the sitemap"},
	})
}

// urlset returns a sitemap of these paths on a.test.
func urlset(paths ...string) string {
	var urls strings.Builder
	for _, path := range paths {
		urls.WriteString("<url><loc>https://a.test" + path + "</loc></url>")
	}
	return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + urls.String() + "</urlset>"
}

func sitemapIndex(path string) string {
	return "<sitemapindex><sitemap><loc>https://a.test" + path + "</loc></sitemap></sitemapindex>"
}

func TestSitemapValid(t *testing.T) {
	for name, c := range map[string]struct {
		line    string           // the Sitemap line's value, if not https://a.test/map
		sitemap http.HandlerFunc // the answer for /map
		status  result.Status
		says    string
	}{
		"index": {sitemap: audittest.OK(sitemapIndex("/pages")), status: result.Pass, says: "2 URLs in 2 files"},
		"relative": {
			line:    "/map",
			sitemap: audittest.OK(urlset("/a")),
			status:  result.Pass,
			says:    "not a full URL, and was read as https://a.test/map",
		},
		"blank before XML": {
			sitemap: audittest.OK("\n\n " + `<?xml version="1.0"?>` + urlset("/a")),
			status:  result.Pass,
			says:    "white space before its XML declaration",
		},
		"robots.txt itself": {line: "https://a.test/robots.txt", status: result.Fail, says: "is not a sitemap"},
		"HTML entity": {
			sitemap: audittest.OK(urlset("/a", "/caf&eacute;-list", "/b")),
			status:  result.Fail,
			says:    "malformed XML",
		},
		"cycle":         {sitemap: audittest.OK(sitemapIndex("/map")), status: result.Fail, says: "is an index itself"},
		"missing child": {sitemap: audittest.OK(sitemapIndex("/none")), status: result.Fail, says: "answers 404"},
		"blocked URLs": {
			sitemap: audittest.OK(urlset("/a", "/cart/1", "/cart/2")),
			status:  result.Fail,
			says:    "2 URLs that robots.txt blocks, such as /cart/1 and /cart/2",
		},
		"another host": {
			sitemap: audittest.OK(urlset("/a", ".evil.test/b")),
			status:  result.Fail,
			says:    "1 URL on another host",
		},
		"blocked itself": {line: "https://a.test/cart.xml", status: result.Fail, says: "blocks the sitemap itself"},
		"refused":        {sitemap: audittest.Answer(403, ""), status: result.Unknown, says: "403"},
		"cut short": {
			sitemap: audittest.OK("https://a.test/a\n", "Content-Length: 99"),
			status:  result.Unknown,
			says:    "cut short",
		},
	} {
		t.Run(name, func(t *testing.T) {
			web := audittest.Serving("User-agent: *\nDisallow: /cart\nSitemap: " + cmp.Or(c.line, "https://a.test/map"))
			web["a.test/map"] = c.sitemap
			web["a.test/cart.xml"] = audittest.OK(urlset("/a"))
			web["a.test/pages"] = audittest.OK(urlset("/a", "/b"))
			r := audittest.Judge(t, web, "{sitemap: valid}")

			assert.Equal(t, c.status, r.Status, r.Message)
			assert.Contains(t, r.Message, c.says)
		})
	}
}
