package reporttest

import (
	"fmt"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// LaunchPatch is the patch in [Launch]. It has Windows line ends, a fence, and lines that a CI runner would obey.
const LaunchPatch = "--- robots.txt\n+++ robots.txt\n@@ -1,4 +1,5 @@\n User-agent: *\r\n" +
	" ::error::planted ##[group]\r\n ```\x1b\r\n+Allow: /products/\r\n Disallow: /products/\r\n"

// Launch returns a report on one site. One rule blocks the given number of key URLs, of which
// the one with the ID "fN" earns N clicks. Seven other URLs end in a 404, in one result.
func Launch(blockedURLs int) *result.Report {
	site := result.Site{
		Site:   "https://a.test",
		Status: result.Fail,
		Robots: result.Robots{State: result.Found, HTTPStatus: 200, Server: "203.0.113.7:443"},
		Patch:  LaunchPatch,
		Results: []result.Result{
			{
				ID:          "fpass",
				Check:       "allowed",
				Target:      "/about",
				Expectation: keyURLs,
				Status:      result.Pass,
				Severity:    result.Error,
			},
			{
				ID:       "fwarn",
				Check:    "dead-rule",
				Status:   result.Fail,
				Severity: result.Warning,
				Message:  "A rule is dead.",
			},
			lostURLs(),
		},
	}
	for n := 1; n <= blockedURLs; n++ {
		site.Results = append(site.Results, blockedURL(n))
	}
	return &result.Report{
		Schema:  result.Schema,
		Started: time.Date(2027, 1, 4, 9, 30, 0, 0, time.UTC),
		Sites:   []result.Site{site},
	}
}

const keyURLs = "allowed: URLs in Pages.csv"

func blockedURL(n int) result.Result {
	path := fmt.Sprint("/products/", n)
	return result.Result{
		ID:          fmt.Sprint("f", n),
		Check:       "allowed",
		Target:      path,
		Expectation: keyURLs,
		Status:      result.Fail,
		Severity:    result.Error,
		Message:     "Googlebot cannot fetch " + path + ".",
		Fix:         "Remove line 4.",
		Evidence:    []result.Evidence{{URL: path, Line: 4}},
		Group:       "Disallow: /products/",
		URLs:        []result.FailedURL{{URL: path, Reason: "blocked", Value: n, Unit: "clicks"}},
	}
}

func lostURLs() result.Result {
	r := result.Result{
		ID:          "flost",
		Check:       "indexable",
		Expectation: "indexable: URLs in Pages.csv",
		Status:      result.Fail,
		Severity:    result.Error,
		Message:     "7 URLs end in a 404.",
	}
	for n := 7; n > 0; n-- {
		r.URLs = append(r.URLs, result.FailedURL{
			URL:      fmt.Sprint("/old/", n),
			Status:   404,
			FinalURL: fmt.Sprint("https://a.test/new/", n),
			Reason:   "not found",
			Value:    n,
			Unit:     "clicks",
		})
	}
	return r
}
