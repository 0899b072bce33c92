package audit_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestWhenTheHomePageIsRequested(t *testing.T) {
	const allOff = "checks: {home-noindex: off, home-error: off, home-elsewhere: off, assets-blocked: off}"
	tests := []struct {
		yaml         string
		robotsStatus int
		requests     int64
	}{
		{robotsStatus: 200, requests: 1},
		{robotsStatus: 404, requests: 1},
		{robotsStatus: 200, requests: 1, yaml: "expect: [{indexable: /}, {assets: crawlable}]"},
		{robotsStatus: 200, requests: 1, yaml: "expect: {blocked: /, agents: ai-training}"},
		{robotsStatus: 200, yaml: "expect: {blocked: /}"},
		{robotsStatus: 200, yaml: allOff},
		{robotsStatus: 403},
		{robotsStatus: 503},
	}
	for _, test := range tests {
		var requests atomic.Int64
		audittest.Run(t, audittest.Web{
			"a.test/robots.txt": audittest.Answer(test.robotsStatus, "User-agent: *\nDisallow: /private\n"),
			"a.test/":           func(http.ResponseWriter, *http.Request) { requests.Add(1) },
		}, "sites: a.test\n"+test.yaml)
		assert.Equal(t, test.requests, requests.Load(), test)
	}
}

func TestTheHomePageComesOverTheSameConnection(t *testing.T) {
	for status, body := range map[int]string{200: "User-agent: *\n", 404: strings.Repeat("Not found. ", 9000)} {
		clients := make(chan string, 2)
		record := func(next http.HandlerFunc) http.HandlerFunc {
			return func(w http.ResponseWriter, r *http.Request) {
				clients <- r.RemoteAddr
				next(w, r)
			}
		}
		audittest.Run(t, audittest.Web{
			"a.test/robots.txt": record(audittest.Answer(status, body)),
			"a.test/":           record(audittest.OK(audittest.HomePage)),
		}, "sites: a.test")
		first, second := <-clients, <-clients
		assert.Equal(t, first, second, status)
	}
}

func TestAFilterDoesNotMakeASisterSiteAStranger(t *testing.T) {
	cfg := audittest.Load(t, audittest.Web{
		"a.test/":           audittest.Redirect("https://b.test/"),
		"b.test/robots.txt": audittest.OK(""),
	}, "sites: [a.test, b.test]\nexpect: {allowed: /}")
	require.NoError(t, cfg.Select([]string{"a.test"}, nil))
	report := audittest.RunConfig(t, cfg)
	assert.Contains(t, audittest.Outcomes(&report.Sites[0]), "home-elsewhere fail")
	assert.Equal(t, result.Pass, report.Verdict())
}

func TestASiteWhoseOutageIsWaivedIsNoPass(t *testing.T) {
	down := audittest.Answer(http.StatusServiceUnavailable, "")
	file := audittest.OK("User-agent: *\nDisallow: /private\n")
	tests := []struct {
		web    audittest.Web
		waived string
		want   result.Status
	}{
		{audittest.Web{"a.test/*": down}, "robots-server-error", result.Waived},
		{audittest.Web{"b.test/*": down}, "robots-unreachable", result.Waived},
		{audittest.Web{"a.test/robots.txt": file, "a.test/": down}, "home-error", result.Waived},
		{audittest.Web{"a.test/robots.txt": file, "a.test/": http.NotFound}, "home-error", result.Pass},
	}
	for _, test := range tests {
		yaml := "sites: a.test\nexpect: {allowed: /}\nwaivers: {site: a.test, reason: r, check: " + test.waived + "}"
		report := audittest.Run(t, test.web, yaml)
		assert.Equal(t, test.want, report.Sites[0].Status, test.waived)
		assert.Equal(t, result.Pass, report.Verdict())
	}
}

func TestWhatLiesPastALimitIsNeverAPass(t *testing.T) {
	const noindex = `<meta name="robots" content="noindex">`
	padding := func(megabytes int) string {
		return "<html>" + strings.Repeat("<p>"+strings.Repeat("x", 1021), megabytes<<10)
	}
	var scripts strings.Builder
	for i := range page.MaxAssets {
		fmt.Fprintf(&scripts, `<script src="/%d.js"></script>`, i)
	}
	for expectation, body := range map[string]string{
		"{hidden: /}":         padding(3) + noindex,
		"{indexable: /}":      padding(16) + noindex,
		"{assets: crawlable}": scripts.String() + `<script src="/private/app.js"></script>`,
	} {
		sites := audittest.Web{
			"a.test/robots.txt": audittest.OK("User-agent: *\nDisallow: /private"),
			"a.test/":           audittest.OK(body),
		}
		assert.Equal(t, result.Unknown, audittest.Judge(t, sites, expectation).Status, expectation)
	}
}

func TestWhichErrorsAreCritical(t *testing.T) {
	const open, closed = "User-agent: *\nDisallow: /cart\n", "User-agent: *\nDisallow: /\n"
	tests := []struct {
		robotsTxt, expectation string
		critical               bool
	}{
		{closed, "{allowed: /}", true},
		{"User-agent: Googlebot\nDisallow: /\n", "{allowed: /}", true},
		{open, "{blocked: /}", true},
		{open, "{protected: /}", true},
		{open, "{hidden: /}", true},
		{closed, "{allowed: /, severity: warning}", false},
		{closed, "{allowed: /shop}", false},
		{"User-agent: Bingbot\nDisallow: /\n", "{allowed: /}", false},
		{"User-agent: *\nDisallow: /$\n", "{allowed: /}", false},
		{open, "{blocked: /, agents: ai-training}", false},
		{open, "{blocked: /private}", false},
	}
	for _, test := range tests {
		r := audittest.Judge(t, audittest.Serving(test.robotsTxt), test.expectation)
		assert.Equal(t, result.Fail, r.Status, test)
		assert.Equal(t, test.critical, r.Critical, test)
	}
}

func TestASecretIsHiddenInLowerCaseToo(t *testing.T) {
	sites := audittest.Serving("User-agent: TokEnSecretValue\nAllow: /\n\nUser-agent: *\nDisallow: /private\n")
	yaml := "sites: {site: a.test, headers: {X-Token: TokEnSecretValue}}\nexpect: {blocked: /private}"
	encoded, err := json.Marshal(audittest.Run(t, sites, yaml))
	require.NoError(t, err)
	assert.NotContains(t, strings.ToLower(string(encoded)), "tokensecretvalue")
}
