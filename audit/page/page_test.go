package page_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/robots"
)

func TestNoindex(t *testing.T) {
	const inHeader, inTag = " in its X-Robots-Tag header", " in its robots meta tag"
	now := time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)
	tests := []struct{ header, body, phrase string }{
		{header: "nofollow, NOINDEX", phrase: `"noindex"` + inHeader},
		{header: "googlebot: none", phrase: `"none"` + inHeader},
		{header: "bingbot: nofollow, noindex"},
		{header: "max-snippet: 5, noindex", phrase: `"noindex"` + inHeader},
		{
			header: "unavailable_after: Fri, 25 Jun 2010 15:00:00 GMT",
			phrase: `"unavailable_after: 2010-06-25"` + inHeader,
		},
		{header: "unavailable_after: 2030-01-01"},
		{header: "index", body: `<p><meta name="Robots" content="noindex">`, phrase: `"noindex"` + inTag},
		{body: `<noscript><meta name="robots" content="noindex"></noscript>`, phrase: `"noindex"` + inTag},
		{body: `<meta name="description" content="noindex">`},
		{body: `<!-- <meta name="robots" content="noindex"> -->`},
	}
	for _, test := range tests {
		content := page.Parse(http.Header{"X-Robots-Tag": {test.header}}, strings.NewReader(test.body))
		assert.Equal(t, test.phrase, content.Noindex(robots.NewAgent("Googlebot"), now), test.header+test.body)
	}
}

func TestParseReadsOnlyHTML(t *testing.T) {
	const body = `<base href="/b/"><link rel="stylesheet" href="a.css"><link rel="icon" href="a.ico">
		<script src="a.js"></script><script></script><input type="Password">`
	content := page.Parse(http.Header{"Content-Type": {"text/html"}}, strings.NewReader(body))
	assert.Equal(
		t,
		page.Content{Assets: []string{"a.css", "a.js"}, Base: "/b/", HasPasswordField: true, Size: len(body)},
		content,
	)

	assert.Zero(t, page.Parse(http.Header{"Content-Type": {"text/plain"}}, strings.NewReader(body)))
}

func TestScriptsThatSearchEnginesDoNotLoadAreNoAssets(t *testing.T) {
	const body = `<script nomodule src="/old.js"></script><script type="text/plain" src="/ads.js"></script>
		<script src="/app.js"></script>`
	assert.Equal(t, []string{"/app.js"}, page.Parse(nil, strings.NewReader(body)).Assets)
}

func TestANoindexThatMayNotCountIsUnclear(t *testing.T) {
	googlebot := robots.NewAgent("Googlebot")
	values := []string{"noindex;nofollow", "nofollow|noindex", "none;", `"noindex"`, "max-snippet:5 noindex"}
	for _, value := range values {
		content := page.Parse(http.Header{"X-Robots-Tag": {value}}, strings.NewReader(""))
		assert.Empty(t, content.Noindex(googlebot, time.Now()), value)
		assert.NotEmpty(t, content.UnclearNoindex(googlebot, time.Now()), value)
	}
}

func TestRefresh(t *testing.T) {
	for value, want := range map[string]string{
		"0;url=/en/":         "/en/",
		" 5 ; URL = '/a b' ": "/a b",
		"0.5,/next":          "/next",
		"1 https://b.test/":  "https://b.test/",
		"6;url=/slow":        "",
		"0":                  "",
		"url=/no-delay":      "",
	} {
		assert.Equal(t, want, page.Parse(http.Header{"Refresh": {value}}, strings.NewReader("")).Refresh, value)
	}
}

func TestCanonicals(t *testing.T) {
	header := http.Header{"Link": {`</a,b>; title="x, y"; REL="canonical", </de>; rel=canonical; hreflang=de`}}
	const body = `<head><noscript><img src="pixel"></noscript><link rel="Canonical" href=" /head ">
		<link rel="canonical" media="print" href="/print"></head><p><link rel="canonical" href="/body">`
	assert.Equal(t, []string{"/a,b", "/head"}, page.Parse(header, strings.NewReader(body)).Canonicals)
}

func TestAPageCannotMultiplyItsSize(t *testing.T) {
	rules := `<meta name="robots" content="` + strings.Repeat("none,", 20_000) + `">`
	base := `<base href="/` + strings.Repeat("a", 20_000) + `">`
	body := base + rules + strings.Repeat(`<link rel=canonical href=a>`, 99)
	content := page.Parse(nil, strings.NewReader(body))
	assert.Less(t, len(fmt.Sprint(content)), 25_000)
	assert.Nil(t, content.Resolve(&url.URL{Scheme: "https", Host: "a.test"}, "a.js"))
}
