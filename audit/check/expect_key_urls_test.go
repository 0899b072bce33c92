package check_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

var goodPage = audittest.OK(audittest.HomePage)

func withKeyURLs(t *testing.T, list string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("u.csv", []byte(list), 0o600))
}

// migratedSite has one page that can be indexed, /new, and one that robots.txt blocks.
func migratedSite(more audittest.Web) audittest.Web {
	web := audittest.Web{
		"a.test/robots.txt": audittest.OK("User-agent: *\nDisallow: /staff/\nDisallow: /*?sort=\n"),
		"a.test/new":        goodPage,
		"a.test/staff/x":    audittest.Redirect("/new"),
	}
	maps.Copy(web, more)
	return web
}

func TestWhatBecomesOfOneKeyURL(t *testing.T) {
	ok, redirect, answer := audittest.OK, audittest.Redirect, audittest.Answer
	canonical := func(url string) http.HandlerFunc { return ok(`<html><link rel="canonical" href="` + url + `">Text`) }
	const pass, warning = result.LevelPass, result.LevelWarning
	const unknown, failure = result.LevelUnknown, result.LevelError
	tests := map[string]struct {
		old    http.HandlerFunc
		more   audittest.Web
		level  result.Level
		reason string
	}{
		"stays":     {old: goodPage, level: pass},
		"moved":     {old: redirect("/new"), level: pass},
		"308":       {old: answer(308, "", "Location: /new"), level: pass},
		"a PDF":     {old: ok("%PDF", "Content-Type: application/pdf"), level: pass},
		"canonical": {old: canonical("/new"), level: pass},
		"to the twin": {
			old: redirect("https://www.a.test/new"), more: audittest.Web{"www.a.test/new": goodPage}, level: pass,
		},
		"gone":         {old: answer(410, ""), level: failure, reason: "Answers 410 Gone"},
		"no content":   {old: answer(204, ""), level: failure, reason: "Answers 204 No Content"},
		"broken":       {old: answer(500, ""), level: failure, reason: "Answers 500 Internal Server Error"},
		"to a 404":     {old: redirect("/typo"), level: failure, reason: "Redirects to a 404 Not Found"},
		"loop":         {old: redirect("/old"), level: failure, reason: "Redirects in a loop"},
		"to a sign-in": {old: redirect("/login?token=1"), level: failure, reason: "Redirects to a sign-in page"},
		"an image with a noindex": {
			old: ok("PNG", "Content-Type: image/png", "X-Robots-Tag: noindex"), level: failure, reason: "Has a noindex",
		},
		"through a blocked URL": {
			old: redirect("/staff/x"), level: failure,
			reason: `Redirects, and "Disallow: /staff/" (line 2) blocks the way`,
		},
		"to a blocked query": {
			old: redirect("/new?sort=1"), level: failure,
			reason: `Redirects, and "Disallow: /*?sort=" (line 3) blocks the way`,
		},
		"to a stranger": {
			old: redirect("https://b.test/"), more: audittest.Web{"b.test/": answer(403, "")},
			level: failure, reason: "Redirect to b.test",
		},
		"canonical to staging": {
			old: canonical("https://staging.a.test/old"), level: failure, reason: "Canonical link to staging.a.test",
		},
		"to a subdomain": {
			old: redirect("https://shop.a.test/"), more: audittest.Web{"shop.a.test/": goodPage},
			level: warning, reason: "Redirect to shop.a.test",
		},
		"302":   {old: answer(302, "", "Location: /new"), level: warning, reason: "Has a temporary redirect"},
		"empty": {old: ok("", "Content-Type: text/html"), level: warning, reason: "An empty page"},
		"403":   {old: answer(403, ""), level: unknown, reason: "Answers 403 Forbidden"},
		"through a host whose robots.txt fails": {
			old: redirect("https://go.b.test/x"),
			more: audittest.Web{
				"go.b.test/x": redirect("https://a.test/new"), "go.b.test/robots.txt": answer(503, ""),
			},
			level: unknown, reason: "Redirects, and the robots.txt of go.b.test answers 503 Service Unavailable",
		},
	}
	withKeyURLs(t, "/old\n")
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			web := migratedSite(test.more)
			web["a.test/old"] = test.old
			listed := audittest.Judge(t, web, "{indexable: {from: u.csv}}")
			assert.Equal(t, test.level, listed.Level(), listed.Message)
			if test.level != pass {
				require.Len(t, listed.URLs, 1)
				assert.Equal(t, test.reason, listed.URLs[0].Reason)
			}
			if name != "302" { // only a page that has moved needs a permanent redirect
				alone := audittest.Judge(t, web, "{indexable: /old}")
				assert.Equal(t, test.level, alone.Level(), alone.Message)
			}
		})
	}
}

func TestLostClicksAreTotalledAndRanked(t *testing.T) {
	withKeyURLs(t, "Top pages,Clicks\n/new,\"53,000\"\n/b,400\n/a,6000\n/a#top,1000\n/staff/rota,500\n/temp,100\n")
	web := migratedSite(audittest.Web{
		"a.test/b":          audittest.Redirect("/typo"),
		"a.test/temp":       audittest.Answer(http.StatusFound, "", "Location: /new"),
		"a.test/staff/rota": func(http.ResponseWriter, *http.Request) { t.Error("a blocked URL was requested") },
	})
	r := audittest.Judge(t, web, "{indexable: {from: u.csv}}")

	const blocked = `Blocked for Googlebot and Bingbot by "Disallow: /staff/" (line 2)`
	assert.Equal(t, "3 of 5 key URLs, with 7,900 of 61,000 clicks, cannot be indexed. "+
		"Answers 404 Not Found: /a (7,000 clicks). "+blocked+": /staff/rota (500 clicks). "+
		"Redirects to a 404 Not Found: /b (400 clicks). "+
		"1 of 5 key URLs, with 100 of 61,000 clicks, may lose ranking. Has a temporary redirect: /temp (100 clicks).",
		r.Message)
	assert.Equal(t, []string{"/a", "/b", "/staff/rota", "Disallow: /staff/"}, r.Involves)
	assert.Equal(t, []result.FailedURL{
		{
			URL: "https://a.test/a", Status: 404, Level: result.LevelError,
			Reason: "Answers 404 Not Found", Value: 7000, Unit: "clicks",
		},
		{URL: "https://a.test/staff/rota", Level: result.LevelError, Reason: blocked, Value: 500, Unit: "clicks"},
		{
			URL: "https://a.test/b", Status: 404, FinalURL: "https://a.test/typo", Level: result.LevelError,
			Reason: "Redirects to a 404 Not Found", Value: 400, Unit: "clicks",
		},
		{
			URL: "https://a.test/temp", Status: 200, FinalURL: "https://a.test/new", Level: result.LevelWarning,
			Reason: "Has a temporary redirect", Value: 100, Unit: "clicks",
		},
	}, r.URLs)
}

func TestWhichKeyURLsAreRequested(t *testing.T) {
	const export = "URL,Clicks\n/a,1\n/new,9\n"
	tests := []struct{ list, expectation, want string }{
		{export, "{indexable: {from: u.csv, sample: 1}}", "leaves out the 1 URL of least value, with 1 click."},
		{export, "{indexable: {from: u.csv}, sample: 1}", "The one key URL, with 9 clicks, can be indexed"},
		{export, "[{indexable: {from: u.csv, sample: 1}}, {indexable: {from: u.csv}}]", "1 of 2 key URLs"},
		{export, "{indexable: {from: u.csv}, except: /a}", "The one key URL, with 9 clicks, can be indexed"},
		{"http://www.a.test/new\nhttps://b.test/a\n", "{indexable: {from: u.csv}}", "1 URL on other hosts, which was"},
		{"https://old.test/new\nhttps://old.test/a?b=c\n", "{indexable: {from: u.csv}}", "Not Found: /a?b=c."},
		{"Von,Nach\nhttps://b.test/x,https://a.test/后台\n", "{indexable: {from: u.csv}}", "Not Found: /后台."},
		{"Old,New\n/a,/new\n", "{indexable: {from: u.csv}}", `/a. The URLs are those in the column "Old".`},
		{"Old,New\n/a,/new\n", "{indexable: {from: u.csv, column: new}}", "The one key URL can be indexed"},
	}
	for _, test := range tests {
		withKeyURLs(t, test.list)
		assert.Contains(t, audittest.Judge(t, migratedSite(nil), test.expectation).Message, test.want)
	}
}

const madeUp = "robotsaudit-made-up-page"

func TestSoft404s(t *testing.T) {
	toEnglish := audittest.Answer(http.StatusFound, "", "Location: /welcome/")
	tests := map[string]struct {
		list  string
		web   audittest.Web
		level result.Level
	}{
		"redirects": {"/x1\n/x2\n/?p=3\n", audittest.Web{"a.test/*": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RequestURI() == "/" {
				goodPage(w, r)
				return
			}
			audittest.Redirect("/")(w, r)
		}}, result.LevelWarning},
		"a home page that redirects": {"/x1\n/x2\n/x3\n", audittest.Web{
			"a.test/": toEnglish, "a.test/welcome/": goodPage, "a.test/*": audittest.Redirect("/welcome/"),
		}, result.LevelWarning},
		"canonicals": {"/x1\n/x2\n/x3\n", audittest.Web{
			"a.test/*": audittest.OK(`<html><link rel="canonical" href="/">Text`),
		}, result.LevelWarning},
		"old names of the home page": {"/index.php\n/home\n/en/\n/?utm_source=a\n/x1\n", audittest.Web{
			"a.test/": goodPage, "a.test/*": audittest.Redirect("/"), "a.test/" + madeUp: http.NotFound,
		}, result.LevelPass},
		"one page for any URL": {"/\n/x1\n", audittest.Web{"a.test/*": goodPage}, result.LevelWarning},
		"one redirect for any URL": {"/x1\n", audittest.Web{
			"a.test/": goodPage, "a.test/*": audittest.Redirect("/new"),
		}, result.LevelWarning},
	}
	for name, test := range tests {
		withKeyURLs(t, test.list)
		r := audittest.Judge(t, migratedSite(test.web), "{indexable: {from: u.csv}}")
		assert.Equal(t, test.level, r.Level(), name)
		assert.Contains(t, r.Message, "/x1", name)
	}
}

func TestAServerThatDiesHalfWayGivesNoPass(t *testing.T) {
	var list strings.Builder
	for i := range 200 {
		fmt.Fprintf(&list, "/p%d\n", i)
	}
	withKeyURLs(t, list.String())
	var requests atomic.Int64
	dying := func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) > 50 {
			panic(http.ErrAbortHandler)
		}
		goodPage(w, r)
	}
	web := migratedSite(audittest.Web{"a.test/*": dying, "a.test/": goodPage, "a.test/" + madeUp: http.NotFound})
	r := audittest.Judge(t, web, "{indexable: {from: u.csv}}")
	assert.Equal(t, result.Unknown, r.Status)
	assert.Contains(t, r.Message, "150 of 200 key URLs could not be checked. The audit stopped asking")
	assert.Len(t, r.URLs, 150)
	assert.Empty(t, r.Involves)
	assert.Less(t, requests.Load(), int64(120))
}

func TestAWaiverAcceptsOneKeyURL(t *testing.T) {
	withKeyURLs(t, "/a\n/b\n/new\n")
	audit := func(waiver string) *result.Report {
		return audittest.Run(t, migratedSite(nil), "sites: a.test\nexpect: {indexable: {from: u.csv}}\n"+
			"waivers: {site: a.test, check: indexable, reason: Retired, "+waiver+"}")
	}

	report := audit(`target: "https://old.test/a"`)
	rest, waived := report.Sites[0].Results[0], report.Sites[0].Results[1]
	assert.Equal(t, result.Fail, report.Verdict())
	assert.Equal(t, []string{"/b"}, rest.Involves)
	assert.Equal(t, result.Waived, waived.Status)
	assert.Equal(t, "/a", waived.Target)
	assert.NotEqual(t, rest.ID, waived.ID)
	assert.Empty(t, report.Notices)

	assert.Equal(t, result.Pass, audit("target: [/a, /b]").Verdict())
	assert.Equal(t, result.Pass, audit("target: u.csv").Verdict())
	assert.Equal(t, result.Fail, audit("target: [/a, /b], until: 2020-01-01").Verdict())
	assert.Equal(t, result.Fail, audit("target: [/a, /b], agents: Bingbot").Verdict())
	assert.Len(t, audit("target: /new").Notices, 1, "the waiver is unused")
}

func TestKeyURLsKeepSecrets(t *testing.T) {
	withKeyURLs(t, "/in\n/out\n")
	web := migratedSite(audittest.Web{
		"a.test/in": func(w http.ResponseWriter, r *http.Request) {
			audittest.Redirect("/lost?key="+r.Header.Get("X-Key"))(w, r)
		},
		"a.test/out": audittest.Redirect("https://b.test/"),
		"b.test/*":   func(_ http.ResponseWriter, r *http.Request) { assert.Empty(t, r.Header.Get("X-Key")) },
	})
	report := audittest.Run(t, web, "sites: {site: a.test, headers: {X-Key: s3cret-77}}\n"+
		"expect: {indexable: {from: u.csv}}")
	assert.Equal(t, "https://a.test/lost?key=[secret]", report.Sites[0].Results[0].URLs[0].FinalURL)
	assert.NotContains(t, fmt.Sprint(report.Sites[0].Results), "s3cret")
}

func TestAHomePageOnAnotherHostIsOneFinding(t *testing.T) {
	web := migratedSite(audittest.Web{"a.test/": audittest.Redirect("https://b.test/"), "b.test/": goodPage})
	site := audittest.Run(t, web, "sites: a.test\nexpect: {indexable: /}").Sites[0]
	assert.Equal(t, []string{"indexable fail"}, audittest.Outcomes(&site))
	assert.True(t, site.Results[0].Critical)

	site = audittest.Run(t, web, "sites: [a.test, b.test]\nexpect: {indexable: /}").Sites[0]
	assert.Equal(t, result.LevelInfo, site.Results[0].Level())
}

func TestAHomePageThatPassesThroughAHostWithAFailingRobotsTxt(t *testing.T) {
	web := migratedSite(audittest.Web{
		"a.test/":              audittest.Redirect("https://go.b.test/x"),
		"go.b.test/x":          audittest.Redirect("https://a.test/new"),
		"go.b.test/robots.txt": audittest.Answer(http.StatusServiceUnavailable, ""),
	})
	site := audittest.Run(t, web, "sites: a.test\nexpect: {allowed: /}").Sites[0]
	assert.Equal(t, []string{"allowed pass", "home-error unknown"}, audittest.Outcomes(&site))
}
