package check_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// siteWithTwoSitemaps lists the pages under /a/ in one file, and /b in another.
func siteWithTwoSitemaps(pagesInA []string, b http.HandlerFunc) audittest.Web {
	return audittest.Web{
		"a.test/robots.txt": audittest.OK("Sitemap: https://a.test/a.txt\nSitemap: https://a.test/b.txt\n"),
		"a.test/a.txt":      audittest.OK(strings.Join(pagesInA, "\n")),
		"a.test/b.txt":      audittest.OK("https://a.test/b\n"),
		"a.test/b":          b,
		"a.test/*":          goodPage,
	}
}

func pagesUnderA(count int) []string {
	urls := make([]string, count)
	for i := range urls {
		urls[i] = fmt.Sprint("https://a.test/a/", i)
	}
	return urls
}

func TestSitemapIndexable(t *testing.T) {
	tests := []struct {
		b     http.HandlerFunc
		level result.Level
		want  string
	}{
		{goodPage, result.LevelPass, "All 25 sitemap URLs can be indexed by Googlebot and Bingbot. " +
			"That is a sample of the 1,001 URLs"},
		{audittest.Redirect("/c"), result.LevelWarning, "Redirects: /b."},
		{http.NotFound, result.LevelError, "1 of 25 sitemap URLs cannot be indexed. Answers 404 Not Found: /b."},
		{audittest.OK("Text", "X-Robots-Tag: noindex"), result.LevelError, "Has a noindex: /b."},
		{audittest.Answer(http.StatusForbidden, ""), result.LevelUnknown, "could not be checked"},
	}
	for _, test := range tests {
		r := audittest.Judge(t, siteWithTwoSitemaps(pagesUnderA(1000), test.b), "{sitemap: indexable}")
		assert.Equal(t, test.level, r.Level(), r.Message)
		assert.Contains(t, r.Message, test.want)
	}
}

func TestTheSampleDoesNotDependOnTheOrderOfASitemap(t *testing.T) {
	sampleOf := func(pages []string) []string {
		web := siteWithTwoSitemaps(pages, http.NotFound)
		web["a.test/*"] = http.NotFound
		return audittest.Judge(t, web, "[{sitemap: indexable}, {sitemap: indexable, sample: 40}]").Involves
	}
	pages := pagesUnderA(500)
	first := sampleOf(pages)
	slices.Reverse(pages)
	assert.Len(t, first, 40)
	assert.Equal(t, first, sampleOf(pages))
}

func TestSitemapIndexableIsUnknownWithoutAllSitemaps(t *testing.T) {
	web := siteWithTwoSitemaps(pagesUnderA(3), goodPage)
	web["a.test/b.txt"] = audittest.Answer(http.StatusForbidden, "")
	assert.Equal(t, result.Unknown, audittest.Judge(t, web, "{sitemap: indexable}").Status)
	assert.Equal(t, result.Unknown, audittest.Judge(t, audittest.Serving(""), "{sitemap: indexable}").Status)
}

func TestSitemapIndexableIsNoPassBesideABrokenSitemap(t *testing.T) {
	for name, broken := range map[string]http.HandlerFunc{"404": http.NotFound, "a web page": goodPage} {
		web := siteWithTwoSitemaps(pagesUnderA(1), goodPage)
		web["a.test/b.txt"] = broken
		r := audittest.Judge(t, web, "{sitemap: indexable}")
		assert.Equal(t, result.Unknown, r.Status, name)
	}
}
