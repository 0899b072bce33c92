package check_test

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const keyURLs = "{indexable: {from: u.csv}}"

func TestAKeyURLIsRequestedWithItsOwnSchemeAndHost(t *testing.T) {
	tests := []struct {
		listed string
		more   audittest.Web
		level  result.Level
		want   string
	}{
		{
			"http://a.test/new",
			audittest.Web{"http://a.test/new": audittest.Redirect("https://a.test/new")},
			result.LevelPass,
			"can be indexed",
		},
		{"http://a.test/new", audittest.Web{"http://a.test/new": http.NotFound}, result.LevelError, "404"},
		{"https://www.a.test/new", audittest.Web{"www.a.test/*": http.NotFound}, result.LevelError, "404"},
		{"https://www.a.test/new", nil, result.LevelWarning, "1 URL on https://www.a.test were not checked"},
		{"https://www.a.test/old", audittest.Web{"www.a.test/old": goodPage}, result.LevelError, "404"},
		{"https://old.test/new", nil, result.LevelPass, "can be indexed"},
	}
	for _, test := range tests {
		withKeyURLs(t, test.listed+"\n")
		r := audittest.Judge(t, migratedSite(test.more), keyURLs)
		assert.Equal(t, test.level, r.Level(), r.Message)
		assert.Contains(t, r.Message, test.want)
	}
}

func TestACanonicalOnTheSameSiteIsFollowed(t *testing.T) {
	withKeyURLs(t, "/old\n")
	reasons := map[string]string{
		"/new":     "",
		"/old":     "",
		"/gone":    "Names a canonical URL that cannot be indexed",
		"/staff/x": "Names a canonical URL that cannot be indexed",
		"/moved":   "Names a canonical URL that redirects",
	}
	for canonical, want := range reasons {
		r := audittest.Judge(t, migratedSite(audittest.Web{
			"a.test/old":   audittest.OK(`<html><link rel="canonical" href="` + canonical + `">Text`),
			"a.test/moved": audittest.Redirect("/old"),
		}), keyURLs)
		assert.Equal(t, want, firstReason(r), canonical)
	}
}

func firstReason(r *result.Result) string {
	if len(r.URLs) == 0 {
		return ""
	}
	return r.URLs[0].Reason
}

func TestAnErrorPageIsKnownByItsTitle(t *testing.T) {
	withKeyURLs(t, "/old\n")
	const says = `Says "not found" with status 200`
	reasons := map[string]string{
		"404":                           says,
		"404 Page not found":            says,
		"Page Not Found | Shop":         says,
		"Shop - Error 404: Not found":   says,
		"404 Not Found: что это":        "",
		"sh: vite: not found | Blog":    "",
		"Peugeot 404":                   "",
		"404 recipes for winter":        "",
		"How to repair a 404 Not Found": "",
	}
	for title, want := range reasons {
		web := migratedSite(audittest.Web{"a.test/old": audittest.OK("<html><title>" + title + "</title>Text")})
		assert.Equal(t, want, firstReason(audittest.Judge(t, web, keyURLs)), title)
	}

	catchAll := func(w http.ResponseWriter, r *http.Request) {
		audittest.OK("<html><title>Seite fehlt</title>"+html.EscapeString(r.URL.Path))(w, r)
	}
	web := migratedSite(audittest.Web{"a.test/*": catchAll, "a.test/": goodPage})
	assert.Equal(t, "Gets the same page as a made-up URL", firstReason(audittest.Judge(t, web, keyURLs)))
}

func TestManyKeyURLsThatEndOnOnePage(t *testing.T) {
	for format, want := range map[string]string{"/item/%d": "One of many that lead to /new", "/item?page=%d": ""} {
		var list strings.Builder
		web := migratedSite(nil)
		for i := range 20 {
			url := fmt.Sprintf(format, i)
			list.WriteString(url + "\n")
			path, _, _ := strings.Cut(url, "?")
			web["a.test"+path] = audittest.Redirect("/new")
		}
		withKeyURLs(t, list.String())
		assert.Equal(t, want, firstReason(audittest.Judge(t, web, keyURLs)), format)
	}
}

func TestOneURLOfTheNewDomainDoesNotHideTheOldDomainsList(t *testing.T) {
	withKeyURLs(t, "https://old.test/a\nhttps://old.test/b\nhttps://a.test/new\n")
	r := audittest.Judge(t, migratedSite(nil), keyURLs)
	assert.Equal(t, result.LevelWarning, r.Level())
	assert.Contains(t, r.Message, "Most of the file was not checked, because it is about old.test.")

	const both = "sites: [{site: a.test, expect: " + keyURLs + "}, {site: old.test, expect: {redirects_to: a.test}}]"
	assert.Equal(t, result.Pass, audittest.Run(t, migratedSite(nil), both).Sites[0].Status)
}

func TestKeyURLsOnAnAliasMayEndOnItsSite(t *testing.T) {
	withKeyURLs(t, "https://old.test/kept\nhttps://old.test/lost\n")
	web := migratedSite(audittest.Web{
		"old.test/":           audittest.Redirect("https://a.test/"),
		"old.test/robots.txt": audittest.Redirect("https://a.test/robots.txt"),
		"old.test/kept":       audittest.Redirect("https://a.test/new"),
	})
	site := audittest.Run(t, web, "sites: old.test\nexpect: ["+keyURLs+", {redirects_to: a.test}]").Sites[0]
	require.Len(t, site.Results[0].URLs, 1)
	assert.Equal(t, "https://old.test/lost", site.Results[0].URLs[0].URL)
}

func TestALoopNamesItsOtherURL(t *testing.T) {
	withKeyURLs(t, "/old\n")
	web := migratedSite(
		audittest.Web{"a.test/old": audittest.Redirect("/back"), "a.test/back": audittest.Redirect("/old")},
	)
	row := audittest.Judge(t, web, keyURLs).URLs[0]
	assert.Equal(t, "https://a.test/back", cmp.Or(row.Via, row.FinalURL))
}

func TestAHomePageMayPickALanguageAndStayCanonical(t *testing.T) {
	withKeyURLs(t, "/\n/en/\n")
	r := audittest.Judge(t, migratedSite(audittest.Web{
		"a.test/":    audittest.Answer(http.StatusFound, "", "Location: /en/"),
		"a.test/en/": audittest.OK(`<html><link rel="canonical" href="/">Text`),
	}), keyURLs)
	assert.Equal(t, result.Pass, r.Status, r.Message)
}

func TestACandidateOnItsOwnPortIsNotAskedOnAnother(t *testing.T) {
	withKeyURLs(t, "http://a.test/new\n")
	web := migratedSite(audittest.Web{"http://a.test/new": http.NotFound, "b.test/": goodPage})
	report := audittest.Run(t, web, "sites: {site: a.test, connect_to: 'b.test:443'}\nexpect: "+keyURLs)
	assert.Equal(t, result.Pass, report.Verdict())
}
