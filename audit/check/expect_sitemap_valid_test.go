package check_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	mill         = "https://mill.example"
	millCDN      = "https://cdn.mill.example"
	millTwin     = "https://www.mill.example"
	sitemapXMLNS = ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`
)

func sitemapXML(root, entry string, urls []string) string {
	var entries strings.Builder
	for _, url := range urls {
		entries.WriteString("<" + entry + "><loc>" + url + "</loc></" + entry + ">")
	}
	return "<" + root + sitemapXMLNS + ">" + entries.String() + "</" + root + ">"
}

func urlset(urls ...string) string       { return sitemapXML("urlset", "url", urls) }
func sitemapIndex(urls ...string) string { return sitemapXML("sitemapindex", "sitemap", urls) }

func gzipOf(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	w.Close()
	return out.String()
}

// sitemapCase is a site whose robots.txt blocks /cart. Its /pages is a sound sitemap, and its /empty has no entries.
type sitemapCase struct {
	lines   []string // the values of the Sitemap lines, if not the site's /map
	sitemap string   // the answer for /map
	web     audittest.Web
	says    string // in a message or in its advice
}

func (c sitemapCase) audit(t *testing.T, yaml string) (valid, defect result.Result) {
	t.Helper()
	lines := cmp.Or(strings.Join(c.lines, "\nSitemap: "), mill+"/map")
	robotsTxt := audittest.OK("User-agent: *\nDisallow: /cart\nSitemap: " + lines)
	web := audittest.Web{
		"mill.example/robots.txt":     robotsTxt,
		"www.mill.example/robots.txt": robotsTxt,
		"mill.example/map":            audittest.OK(c.sitemap),
		"mill.example/pages":          audittest.OK(urlset(mill+"/a", mill+"/b")),
		"mill.example/empty":          audittest.OK(urlset()),
		"cdn.mill.example/pages":      audittest.OK(urlset(mill + "/a")),
	}
	maps.Copy(web, c.web)
	results := audittest.Run(t, web, "sites: mill.example\nexpect: {sitemap: valid}\n"+yaml).Sites[0].Results
	i := slices.IndexFunc(results, func(r result.Result) bool { return r.Check == "sitemap-defect" })
	if i >= 0 {
		defect = results[i]
	}
	return results[0], defect
}

func testSitemapValid(t *testing.T, status result.Status, cases map[string]sitemapCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			valid, defect := c.audit(t, "")
			assert.Equal(t, status, valid.Status, valid.Message)
			assert.Contains(t, valid.Message+" "+valid.Fix, c.says)
			if status == result.Pass {
				assert.Empty(t, defect.Message)
			} else {
				assert.Contains(t, valid.Fix, "mill.example")
			}
		})
	}
}

func answering(handler http.HandlerFunc) audittest.Web {
	return audittest.Web{"mill.example/map": handler}
}

func onCDNWith(robotsTxt http.HandlerFunc, says string) sitemapCase {
	return sitemapCase{
		lines: []string{millCDN + "/pages"},
		web:   audittest.Web{"cdn.mill.example/robots.txt": robotsTxt},
		says:  says,
	}
}

// movedToTwin is a site whose robots.txt redirects to www, where the sitemap lists this URL.
func movedToTwin(url, says string) sitemapCase {
	return sitemapCase{
		lines: []string{millTwin + "/map"},
		web: audittest.Web{
			"mill.example/robots.txt": audittest.Redirect(millTwin + "/robots.txt"),
			"www.mill.example/map":    audittest.OK(urlset(url)),
		},
		says: says,
	}
}

func TestSoundSitemaps(t *testing.T) {
	testSitemapValid(t, result.Pass, map[string]sitemapCase{
		"index":    {sitemap: sitemapIndex(mill + "/pages"), says: "2 URLs in 2 files"},
		"relative": {lines: []string{"/pages"}, says: "not a full URL, and was read as " + mill + "/pages"},
		"spelling": {sitemap: urlset("HTTPS://Mill.example:443/a", mill)},

		"on a CDN without rules":           onCDNWith(audittest.Answer(404, ""), "1 URL"),
		"in a file store":                  onCDNWith(audittest.Answer(403, "<Error/>"), "1 URL"),
		"on a CDN that blocks other paths": onCDNWith(audittest.OK("User-agent: *\nDisallow: /a"), "1 URL"),
		"moved to www":                     movedToTwin(millTwin+"/a", "1 URL"),
		"under both names": {
			lines: []string{millTwin + "/map"},
			web:   audittest.Web{"www.mill.example/map": audittest.OK(urlset(millTwin + "/a"))},
		},
		"an http line that redirects": {
			lines: []string{"http://mill.example/pages"},
			web:   audittest.Web{"http://mill.example/pages": audittest.Redirect(mill + "/pages")},
		},
	})
}

func TestRejectedSitemaps(t *testing.T) {
	sound := urlset(mill + "/a")
	testSitemapValid(t, result.Fail, map[string]sitemapCase{
		"https namespace":   {sitemap: strings.Replace(sound, "http:", "https:", 1), says: "wrong namespace"},
		"no namespace":      {sitemap: strings.Replace(sound, sitemapXMLNS, "", 1), says: "declares no namespace"},
		"false encoding":    {sitemap: `<?xml version="1.0" encoding="utf-16"?>` + sound, says: `encoding "utf-16"`},
		"UTF-16":            {sitemap: "\xFF\xFE<\x00u\x00", says: "is written in UTF-16"},
		"no loc":            {sitemap: urlset(mill+"/a", ""), says: "<url> with no <loc>"},
		"HTML entity":       {sitemap: urlset(mill + "/caf&eacute;"), says: "Correct the XML"},
		"robots.txt itself": {lines: []string{mill + "/robots.txt"}, says: "is not a sitemap"},
		"empty":             {lines: []string{mill + "/pages", mill + "/empty"}, says: "lists no URLs"},
		"all are empty":     {sitemap: sitemapIndex(mill + "/empty"), says: "the sitemaps list no URLs"},

		"cycle":         {sitemap: sitemapIndex(mill + "/map"), says: "is an index itself"},
		"missing child": {sitemap: sitemapIndex(mill + "/none"), says: "404 Not Found. Publish the sitemap"},
		"http child":    {sitemap: sitemapIndex("http://mill.example/pages"), says: "another scheme"},
		"local child":   {sitemap: sitemapIndex("http://cms.internal/pages"), says: "not a public host"},
		"local line":    {lines: []string{mill + "/pages", "http://cms.internal/map"}, says: "not a public host"},
		"loop":          {web: answering(audittest.Redirect("/map")), says: "in a loop"},
		"password":      {web: answering(audittest.Answer(401, "")), says: "without a password"},

		"blocked URLs": {
			sitemap: urlset(mill+"/a", mill+"/cart/1", mill+"/cart/2"),
			says:    "2 URLs that robots.txt blocks, such as /cart/1 and /cart/2",
		},
		"another host": {sitemap: urlset(mill+"/a", mill+".evil.test/b"), says: "1 URL on another host"},
		"http URLs":    {sitemap: urlset("http://mill.example/a"), says: "wrong scheme"},
		"www URLs":     {sitemap: urlset(millTwin + "/a"), says: "such as " + millTwin + "/a"},
		"the old name": movedToTwin(mill+"/a", "Set the site's address to "+millTwin),
		"all of it http": {
			lines: []string{"http://mill.example/map"}, sitemap: urlset("http://mill.example/a"), says: "wrong scheme",
		},
		"only another site's": {
			lines: []string{millCDN + "/map"},
			web:   audittest.Web{"cdn.mill.example/map": audittest.OK(urlset(millCDN + "/a"))},
			says:  "1 URL on another host",
		},

		"blocked itself": {
			lines: []string{mill + "/cart.xml"},
			web:   audittest.Web{"mill.example/cart.xml": audittest.OK(sound)},
			says:  "blocks the sitemap itself",
		},
		"blocked by its host": onCDNWith(audittest.OK("User-agent: *\nDisallow: /"), "in "+millCDN+"/robots.txt"),
		"blocked after a redirect": {
			web: audittest.Web{
				"mill.example/map":            audittest.Redirect(millCDN + "/pages"),
				"cdn.mill.example/robots.txt": audittest.OK("User-agent: *\nDisallow: /"),
			},
			says: "blocks the sitemap itself",
		},
	})
}

func TestUnseenSitemaps(t *testing.T) {
	testSitemapValid(t, result.Unknown, map[string]sitemapCase{
		"refused":   {web: answering(audittest.Answer(403, "")), says: "403"},
		"firewall":  {web: answering(audittest.OK("<html>", "Cf-Mitigated: challenge")), says: "Cloudflare"},
		"cut short": {web: answering(audittest.OK(mill+"/a\n", "Content-Length: 99")), says: "cut short"},
		"too deep": {
			sitemap: "<urlset" + sitemapXMLNS + `><a xmlns="urn:a">` + strings.Repeat("<a>", 70),
			says:    "nest more than",
		},
		"its host's rules": onCDNWith(audittest.Answer(503, ""), "the robots.txt of its host answers 503"),
	})
}

func TestToleratedSitemaps(t *testing.T) {
	sound := urlset(mill + "/a")
	withTail := gzipOf(sound) + "<!-- cached -->"
	for severity, cases := range map[result.Severity][]sitemapCase{
		result.Warning: {
			{sitemap: "\n" + `<?xml version="1.0"?>` + sound, says: "white space before its XML"},
			{sitemap: sound + "cached", says: "after the end of its XML"},
			{sitemap: withTail, says: "after its gzip data"},
			{web: answering(audittest.OK(withTail, "Content-Encoding: gzip")), says: "after its gzip data"},
			{sitemap: sitemapIndex(millCDN + "/pages"), says: "on another host than its index"},
			{
				sitemap: sitemapIndex(mill+"/pages", mill+"/blank"),
				web:     audittest.Web{"mill.example/blank": audittest.OK("")},
				says:    "is empty",
			},
			{
				lines: []string{mill + "/pages", millCDN + "/map"},
				web:   audittest.Web{"cdn.mill.example/map": audittest.OK(urlset(millCDN + "/a"))},
				says:  "does nothing for this site",
			},
		},
		result.Info: {
			{sitemap: sitemapIndex(mill+"/pages", mill+"/empty"), says: "lists no URLs"},
			{
				lines: []string{mill + "/pages", mill + "/news.xml"},
				web:   audittest.Web{"mill.example/news.xml": audittest.OK(urlset())},
				says:  "lists no URLs",
			},
			{
				lines: []string{mill + "/maps/1"},
				web:   audittest.Web{"mill.example/maps/1": audittest.OK(sound)},
				says:  "outside the folder",
			},
		},
	} {
		for _, c := range cases {
			valid, defect := c.audit(t, "")
			assert.Equal(t, result.Pass, valid.Status, valid.Message)
			assert.Equal(t, severity, defect.Severity, c.says)
			assert.Contains(t, defect.Message, c.says)
			assert.Contains(t, defect.Fix, mill)
		}
	}
}

func TestASitemapDefectCanBeWaivedOrTurnedOff(t *testing.T) {
	c := sitemapCase{sitemap: urlset(mill+"/a") + "cached"}
	_, defect := c.audit(t, "waivers: {site: mill.example, check: sitemap-defect, reason: r}")
	assert.Equal(t, result.Waived, defect.Status)
	_, defect = c.audit(t, "checks: {sitemap-defect: off}")
	assert.Empty(t, defect.Check)
}

func TestASitemapIsFetchedOnceAndOnlyForValid(t *testing.T) {
	for target, want := range map[string]int32{"valid": 1, "present": 0} {
		var requests atomic.Int32
		web := audittest.Serving("Sitemap: https://a.test/map\nSitemap: https://a.test/map")
		web["a.test/map"] = func(http.ResponseWriter, *http.Request) { requests.Add(1) }
		cfg := audittest.Load(t, web, "sites: a.test\nchecks: {sitemap-blocked: off}\nexpect: {sitemap: "+target+"}")
		audittest.RunConfig(t, cfg)
		assert.Equal(t, want, requests.Load())

		for _, other := range check.Checks() {
			if other.ID != "sitemap-defect" {
				cfg.Severities[other.ID] = result.Off
			}
		}
		assert.Equal(t, want > 0, check.AsksServer(&cfg.Policy, cfg.Sites[0]))
	}
}
