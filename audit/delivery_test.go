package audit_test

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
)

func TestWhatAFetchMeans(t *testing.T) {
	const rules, page = "User-agent: *\nDisallow: /staff/\n", "<!doctype html>\n<html><body>Hello</body></html>\n"
	one := func(h http.HandlerFunc) at.Web { return at.Web{"a.test/robots.txt": h} }
	chain := func(hops int) at.Web {
		web := at.Web{"a.test/robots.txt": at.Redirect("/1"), fmt.Sprint("a.test/", hops): at.OK(rules)}
		for i := 1; i < hops; i++ {
			web[fmt.Sprint("a.test/", i)] = at.Redirect(fmt.Sprint("/", i+1))
		}
		return web
	}
	refused, unreachable := "blocked unknown, robots-refused unknown", "blocked unknown, robots-unreachable unknown"
	for _, c := range []struct {
		name           string
		web            at.Web
		state          fetch.State
		outcomes, says string
	}{
		{"charset", one(at.OK(rules, "Content-Type: Text/Plain; charset=UTF-8")), fetch.Found, "blocked pass", ""},
		{"another type", one(at.OK(rules, "Content-Type: application/octet-stream")), fetch.Found, "blocked pass, content-type fail", "octet-stream"},
		{"no type", one(func(w http.ResponseWriter, _ *http.Request) { w.Header()["Content-Type"] = nil; fmt.Fprint(w, rules) }), fetch.Found, "blocked pass", ""},
		{"catch-all page", at.Web{"a.test/*": at.OK(page)}, fetch.Found, "blocked fail, html-body fail", ""},
		{"redirect to a page", at.Web{"a.test/*": at.Redirect("https://www.a.test/old-browser"), "www.a.test/*": at.OK(page)}, fetch.Found, "blocked fail, html-body fail", "https://www.a.test/old-browser"},
		{"http to https", at.Web{"http://a.test/robots.txt": at.Redirect("https://a.test/robots.txt"), "a.test/robots.txt": at.OK(rules)}, fetch.Found, "blocked pass", ""},
		{"five redirects", chain(5), fetch.Found, "blocked pass", ""},
		{"six", chain(6), fetch.Missing, "blocked fail, redirect-loop fail", "more than 5 times"},
		{"loop", at.Web{"http://a.test/robots.txt": at.Redirect("https://a.test/robots.txt"), "a.test/robots.txt": at.Redirect("http://a.test/robots.txt")}, fetch.Missing, "blocked fail, redirect-loop fail", "in a loop"},
		{"gone", one(at.Answer(410, rules)), fetch.Missing, "blocked fail, robots-missing fail", ""},
		{"server error", one(at.Answer(503, page)), fetch.ServerError, "blocked unknown, robots-server-error fail", "stop crawling"},
		{"forbidden", one(at.Answer(403, "")), fetch.Refused, refused, "fetch everything"},
		{"rate limit", one(at.Answer(429, "")), fetch.Refused, refused, "pause crawling"},
		{"Cloudflare", one(at.Answer(503, page, "cf-mitigated: challenge")), fetch.Refused, refused, "Cloudflare"},
		{"AWS", one(at.Answer(202, "", "x-amzn-waf-action: challenge")), fetch.Refused, refused, "AWS WAF"},
		{"Vercel", one(at.Answer(429, "", "x-vercel-mitigated: challenge")), fetch.Refused, refused, "Vercel"},
		{"Akamai", one(at.Answer(403, "<h1>Access Denied</h1> Reference #18.1")), fetch.Refused, refused, "Akamai"},
		{"Imperva", one(at.OK(`<html><script src="/_Incapsula_Resource?x"></script>`)), fetch.Refused, refused, "Imperva"},
		{"a rule about Imperva", one(at.OK(rules + "Disallow: /_Incapsula_Resource\n")), fetch.Found, "blocked pass", ""},
		{"Brotli", one(at.OK("\x1b\x1f", "Content-Encoding: br")), fetch.Unreachable, unreachable, "cannot be decoded"},
		{"no such host", at.Web{"b.test/*": at.OK("")}, fetch.Unreachable, unreachable, "does not exist in DNS"},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := at.Run(t, c.web, "sites: http://a.test/some/page\nexpect: {blocked: /staff/}").Sites[0]
			assert.Equal(t, c.state, site.Robots.State)
			assert.Equal(t, c.outcomes, strings.Join(at.Outcomes(site), ", "))
			assert.Contains(t, site.Results[len(site.Results)-1].Message, c.says)
		})
	}
}

func TestOneSiteInTwoSpellingsIsAskedOnceAndHonestly(t *testing.T) {
	var requests []string
	web := at.Web{"xn--bcher-kva.example/*": func(w http.ResponseWriter, r *http.Request) {
		requests = append(requests, r.URL.Path+" "+r.UserAgent()+" "+r.Header.Get("Accept-Encoding"))
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Type", "text/plain")
		zipped := gzip.NewWriter(w)
		fmt.Fprint(zipped, "User-agent: *\nDisallow: /staff/\n")
		zipped.Close()
	}}
	report := at.Run(t, web, "sites: [https://Bücher.example/, https://xn--bcher-kva.example/shop/robots.txt]\nexpect: {blocked: /staff/}")
	require.Len(t, report.Sites, 1)
	assert.Equal(t, []string{"blocked pass", "robots-misplaced fail"}, at.Outcomes(report.Sites[0]))
	assert.Equal(t, []string{"/robots.txt robotsaudit/1 (robots.txt audit) gzip"}, requests)
}

func TestAnOutageEverywhereIsToldOnce(t *testing.T) {
	report := at.Run(t, at.Web{}, "sites: [a.test, b.test, c.test, d.test, e.test, f.test, g.test, h.test, i.test, j.test]")
	open, _ := report.Findings()
	require.Len(t, open, 1)
	assert.Contains(t, open[0].Message, "10 of 10 sites could not be reached, so our own network is the likely cause")
	assert.Equal(t, audit.Unknown, report.Verdict())
}

func TestAPanicCostsOneSite(t *testing.T) {
	cfg := at.Load(t, serving("Sitemap: https://a.test/s.xml"), "sites: [b.test, a.test]\nfetch: {concurrency: 1}")
	lookup := cfg.Fetch.Network.Lookup
	cfg.Fetch.Network.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
		if host == "b.test" {
			panic("a bug")
		}
		return lookup(ctx, host)
	}
	report, err := audit.Run(t.Context(), cfg, at.Now, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"internal-error unknown"}, at.Outcomes(report.Sites[0]))
	assert.Equal(t, audit.Pass, report.Sites[1].Status)
}

func TestCredentialsReachOnlyTheirOriginAndNoResult(t *testing.T) {
	t.Setenv("TOKEN", "s3cret token")
	var mu sync.Mutex
	got := map[string]string{}
	spy := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			got[fmt.Sprint(r.Host, r.URL.Path, " ", r.TLS != nil)] = r.Header.Get("X-Token") + r.Header.Get("Referer")
			next(w, r)
		}
	}
	report := at.Run(t, at.Web{
		"https://a.test/robots.txt": spy(at.Redirect("http://a.test/robots.txt?t=s3cret+token")),
		"http://a.test/robots.txt":  spy(at.Redirect("https://a.test:8443/robots.txt")),
		"a.test:8443/robots.txt":    spy(at.OK("you sent s3cret token\nSitemap: https://cdn.a.test/s.txt")),
		"cdn.a.test/s.txt":          spy(at.OK("https://a.test/")),
		"a.test/admin":              spy(at.Answer(401, "")),
	}, "sites: {site: a.test, headers: {X-Token: \"${TOKEN}\"}}\nexpect: [{sitemap: valid}, {protected: /admin}]")
	assert.Equal(t, map[string]string{
		"a.test/robots.txt true": "s3cret token", "a.test/robots.txt false": "", "a.test:8443/robots.txt true": "", "cdn.a.test/s.txt true": "", "a.test/admin true": "",
	}, got)
	encoded, err := json.Marshal(report)
	require.NoError(t, err)
	stored, err := report.Sites[0].Robots.Source.Text()
	require.NoError(t, err)
	assert.NotContains(t, string(encoded)+stored, "s3cret")
	assert.Contains(t, string(encoded), "you sent [secret]")
}

func TestAClippedOrPartialSecretIsHiddenToo(t *testing.T) {
	token := strings.Repeat("0123456789", 20)
	report := at.Run(t, serving("Sitemap: /"+token+"\nstray COOKIEVALUE"), "sites: {site: a.test, headers: {X-Token: '"+token+"', Cookie: a=1; id=COOKIEVALUE}}")
	encoded, err := json.Marshal(report)
	require.NoError(t, err)
	assert.NotRegexp(t, "0123456789|COOKIEVALUE", string(encoded))
}
