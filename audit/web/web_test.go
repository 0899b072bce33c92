package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// serverOf returns the server of a.test, which reaches the sites on loopback.
func serverOf(t *testing.T, sites audittest.Web) *web.Server {
	t.Helper()
	cfg := audittest.Load(t, sites, "sites: a.test")
	session, err := fetch.NewClient(cfg.Fetch).Open(t.Context(), fetch.Target{Origin: site})
	require.NoError(t, err)
	t.Cleanup(session.Close)
	return web.NewServer(
		site,
		false,
		func(request web.Request) *web.Response { return session.Get(t.Context(), request) },
	)
}

var site = origin.Origin{Scheme: "https", Host: "a.test"}

func TestEachFileIsFetchedOnceForEachWayOfAsking(t *testing.T) {
	for hasSecrets, expected := range map[bool][]string{
		false: {"/robots.txt false", "/a false"},
		true:  {"/robots.txt false", "/a false", "/robots.txt true", "/a true"},
	} {
		var requests []string
		server := web.NewServer(site, hasSecrets, func(request web.Request) *web.Response {
			requests = append(requests, fmt.Sprint(request.URL.Path, " ", request.Anonymous))
			return &web.Response{URL: request.URL, Status: http.StatusOK}
		})
		for _, visitor := range []web.Visitor{web.WithCredentials, web.Anonymous, web.WithCredentials, web.Anonymous} {
			server.RobotsTxt(site, visitor)
			server.Page("/a", visitor)
		}
		assert.Equal(t, expected, requests)
	}
}

func TestWhatAnAnswerForRobotsTxtMeans(t *testing.T) {
	status := func(code int, headers ...string) http.HandlerFunc { return audittest.Answer(code, "", headers...) }
	tests := []struct {
		handler     http.HandlerFunc
		state       result.FetchState
		description string
	}{
		{status(200), result.Found, "answers 200 OK"},
		{status(410), result.Missing, "answers 410 Gone"},
		{status(401), result.Refused, "answers 401 Unauthorized"},
		{status(599), result.ServerError, "answers 599"},
		{audittest.Redirect("/robots.txt"), result.Missing, "redirects in a loop"},
		{audittest.Redirect("/x"), result.Missing, "redirects to https://a.test/x, which answers 404 Not Found"},
		{status(302), result.Unreachable, `could not be read: it redirects (302) without a usable address: ""`},
		{
			status(202, "X-Amzn-Waf-Action: challenge"),
			result.Refused,
			"was answered by a firewall or bot protection (AWS WAF, status 202) in the site's place",
		},
		{
			audittest.Answer(404, "<title>This domain has expired</title>"),
			result.Refused,
			"belongs to a parked, expired or suspended domain, and not to the site",
		},
		{
			audittest.Redirect("/cgi-sys/suspendedpage.cgi"),
			result.Refused,
			"belongs to a parked, expired or suspended domain, and not to the site",
		},
	}
	for _, test := range tests {
		fetched := serverOf(t, audittest.Web{"a.test/robots.txt": test.handler}).RobotsTxt(site, web.Anonymous)
		assert.Equal(t, test.description, fetched.Describe())
		assert.Equal(t, test.state, fetched.State, test.description)
		assert.Equal(t, test.state.Known(), fetched.File != nil, test.description)
	}
}

func TestSignIn(t *testing.T) {
	const form = `<input type="password">`
	tests := []struct {
		from, to, body string
		isSignIn       bool
	}{
		{from: "/a", to: "/wp-login.php", isSignIn: true},
		{from: "/a", to: "https://login.b.test/start", isSignIn: true},
		{from: "/a", to: "/auth/start?next=/a", isSignIn: true},
		{from: "/a", to: "https://b.test/oauth2/start?client=1", isSignIn: true},
		{from: "/a", to: "/auth/start", body: form, isSignIn: true},
		{from: "/a", to: "/start?next=/a", body: form, isSignIn: true},
		{from: "/a", to: "/auth/start"},
		{from: "/a", to: "/start", body: form},
		{from: "/a", to: "/help/login/faq"},
		{from: "/login", to: "/login/", body: form},
	}
	for _, test := range tests {
		server := serverOf(t, audittest.Web{
			"a.test" + test.from: audittest.Redirect(test.to),
			"a.test/*":           audittest.OK(test.body, "Content-Type: text/html"),
		})
		page := server.Page(test.from, web.Anonymous)
		assert.Equal(t, test.isSignIn, page.SignIn() != nil, "%s %s", test.to, test.body)
	}
}
