// Package audittest runs audits against made-up sites on loopback.
package audittest

import (
	"crypto/x509"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Web is what some sites answer. A key is a host and a path, such as
// "a.test/robots.txt", and may start with a scheme; "a.test/*" is any other path.
// A site that has neither that nor a home page gets [HomePage].
type Web map[string]http.HandlerFunc

func (w Web) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	scheme := "https://"
	if r.TLS == nil {
		scheme = "http://"
	}
	for _, key := range []string{scheme + r.Host + r.URL.Path, r.Host + r.URL.Path, r.Host + "/*"} {
		if handler := w[key]; handler != nil {
			handler(out, r)
			return
		}
	}
	if r.URL.Path == "/" {
		OK(HomePage)(out, r)
		return
	}
	http.NotFound(out, r)
}

// HomePage is a page on which no check finds anything.
const HomePage = "<!doctype html><title>Home</title><h1>Home</h1>"

// Answer gives a status, a body, and headers as "Name: value".
func Answer(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			w.Header().Add(name, value)
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// OK gives a 200.
func OK(body string, headers ...string) http.HandlerFunc {
	return Answer(http.StatusOK, body, headers...)
}

// Redirect gives a 301.
func Redirect(to string) http.HandlerFunc {
	return Answer(http.StatusMovedPermanently, "", "Location: "+to)
}

// Load serves the web until the test ends, and returns a config that reaches it
// and does not retry. The edits change the certificate that all its hosts share.
func Load(tb testing.TB, web Web, yaml string, edits ...func(*x509.Certificate)) *config.Config {
	tb.Helper()
	cfg, err := config.Parse("robotsaudit.yaml", []byte(yaml))
	require.NoError(tb, err)
	var hosts []string
	for key := range web {
		site, _, err := origin.Parse(key)
		require.NoError(tb, err)
		hosts = append(hosts, site.Host)
	}
	certificate := loopback.Template(hosts...)
	for _, edit := range edits {
		edit(certificate)
	}
	server, err := loopback.StartWith(web, certificate, hosts...)
	require.NoError(tb, err)
	tb.Cleanup(server.Close)
	server.Attach(&cfg.Fetch)
	cfg.Fetch.Retries = 0
	return cfg
}

// Now is when [Run] pretends to run.
var Now = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

// Run audits the web.
func Run(tb testing.TB, web Web, yaml string) *result.Report {
	tb.Helper()
	return RunConfig(tb, Load(tb, web, yaml))
}

// RunConfig audits a config from [Load], which the test may have changed.
func RunConfig(tb testing.TB, cfg *config.Config) *result.Report {
	tb.Helper()
	report, err := audit.Run(tb.Context(), &cfg.Policy, audit.Options{Fetch: &cfg.Fetch, Now: Now})
	require.NoError(tb, err)
	return report
}

// Outcomes lists a site's results as "check status".
func Outcomes(site *result.Site) (outcomes []string) {
	for _, r := range site.Results {
		outcomes = append(outcomes, r.Check+" "+string(r.Status))
	}
	return outcomes
}

// Serving returns a web in which a.test has this robots.txt, and a home page.
func Serving(robotsTxt string) Web { return Web{"a.test/robots.txt": OK(robotsTxt)} }

// Judge audits a.test with one expectation, which is in YAML, and returns its result.
func Judge(tb testing.TB, web Web, expectation string) *result.Result {
	tb.Helper()
	return &Run(tb, web, "sites: a.test\nexpect: "+expectation).Sites[0].Results[0]
}
