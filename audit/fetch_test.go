package audit_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	staffClosed = "User-agent: *\nDisallow: /staff/\n"
	webPage     = "<!doctype html>\n<html><body>Hello</body></html>\n"
)

// answering returns a web in which a.test gives this answer for its robots.txt.
func answering(status int, body string, headers ...string) audittest.Web {
	return audittest.Web{"a.test/robots.txt": audittest.Answer(status, body, headers...)}
}

// redirectChain returns a web in which robots.txt comes after so many redirects.
func redirectChain(hops int) audittest.Web {
	web := audittest.Web{"a.test/robots.txt": audittest.Redirect("/1")}
	for i := 1; i < hops; i++ {
		web[fmt.Sprint("a.test/", i)] = audittest.Redirect(fmt.Sprint("/", i+1))
	}
	web[fmt.Sprint("a.test/", hops)] = audittest.OK(staffClosed)
	return web
}

func withoutContentType(w http.ResponseWriter, _ *http.Request) {
	w.Header()["Content-Type"] = nil // stops the server from guessing one
	fmt.Fprint(w, staffClosed)
}

func auditStaffBlocked(t *testing.T, web audittest.Web) *result.Site {
	t.Helper()
	return &audittest.Run(t, web, "sites: http://a.test/some/page\nexpect: {blocked: /staff/}").Sites[0]
}

func lastMessage(site *result.Site) string { return site.Results[len(site.Results)-1].Message }

func TestAnswersThatGiveTheRules(t *testing.T) {
	for name, web := range map[string]audittest.Web{
		"charset":              answering(200, staffClosed, "Content-Type: Text/Plain; charset=UTF-8"),
		"no type":              {"a.test/robots.txt": withoutContentType},
		"five redirects":       redirectChain(5),
		"a rule about Imperva": audittest.Serving(staffClosed + "Disallow: /_Incapsula_Resource\n"),
		"http to https": {
			"http://a.test/robots.txt":  audittest.Redirect("https://a.test/robots.txt"),
			"https://a.test/robots.txt": audittest.OK(staffClosed),
		},
	} {
		t.Run(name, func(t *testing.T) {
			site := auditStaffBlocked(t, web)
			assert.Equal(t, result.Found, site.Robots.State)
			assert.Equal(t, []string{"blocked pass"}, audittest.Outcomes(site))
		})
	}
}

func TestAnswersThatAreFindings(t *testing.T) {
	for name, c := range map[string]struct {
		web      audittest.Web
		state    result.FetchState
		outcomes []string
		says     string
	}{
		"another type": {
			web:      answering(200, staffClosed, "Content-Type: application/octet-stream"),
			state:    result.Found,
			outcomes: []string{"blocked pass", "content-type fail"},
			says:     "octet-stream",
		},
		"catch-all page": {
			web:      audittest.Web{"a.test/*": audittest.OK(webPage)},
			state:    result.Found,
			outcomes: []string{"blocked fail", "html-body fail"},
			says:     "is a web page",
		},
		"redirect to a page": {
			web: audittest.Web{
				"a.test/*":     audittest.Redirect("https://www.a.test/old-browser"),
				"www.a.test/*": audittest.OK(webPage),
			},
			state:    result.Found,
			outcomes: []string{"blocked fail", "html-body fail"},
			says:     "https://www.a.test/old-browser",
		},
		"six redirects": {
			web:      redirectChain(6),
			state:    result.Missing,
			outcomes: []string{"blocked fail", "redirect-loop fail"},
			says:     "more than 5 times",
		},
		"loop": {
			web: audittest.Web{
				"http://a.test/robots.txt":  audittest.Redirect("https://a.test/robots.txt"),
				"https://a.test/robots.txt": audittest.Redirect("http://a.test/robots.txt"),
			},
			state:    result.Missing,
			outcomes: []string{"blocked fail", "redirect-loop fail"},
			says:     "in a loop",
		},
		"gone": {
			web:      answering(410, staffClosed),
			state:    result.Missing,
			outcomes: []string{"blocked fail", "robots-missing fail"},
			says:     "answers 410",
		},
		"server error": {
			web:      answering(503, webPage),
			state:    result.ServerError,
			outcomes: []string{"blocked unknown", "robots-server-error fail"},
			says:     "stop crawling",
		},
		"Brotli": {
			web:      answering(200, "\x1b\x1f", "Content-Encoding: br"),
			state:    result.Unreachable,
			outcomes: []string{"blocked unknown", "robots-unreachable unknown"},
			says:     "cannot be decoded",
		},
		"no such host": {
			web:      audittest.Web{"b.test/*": audittest.OK("")},
			state:    result.Unreachable,
			outcomes: []string{"blocked unknown", "robots-unreachable unknown"},
			says:     "DNS has no address",
		},
	} {
		t.Run(name, func(t *testing.T) {
			site := auditStaffBlocked(t, c.web)
			assert.Equal(t, c.state, site.Robots.State)
			assert.Equal(t, c.outcomes, audittest.Outcomes(site))
			assert.Contains(t, lastMessage(site), c.says)
		})
	}
}

func TestARefusalLeavesTheRulesUnknown(t *testing.T) {
	for says, web := range map[string]audittest.Web{
		"fetch everything": answering(403, ""),
		"pause crawling":   answering(429, ""),
		"Cloudflare":       answering(503, webPage, "cf-mitigated: challenge"),
		"AWS WAF":          answering(202, "", "x-amzn-waf-action: challenge"),
		"Vercel":           answering(429, "", "x-vercel-mitigated: challenge"),
		"Akamai":           answering(403, "<h1>Access Denied</h1> Reference #18.1"),
		"Imperva":          answering(200, `<html><script src="/_Incapsula_Resource?x"></script>`),
	} {
		t.Run(says, func(t *testing.T) {
			site := auditStaffBlocked(t, web)
			assert.Equal(t, result.Refused, site.Robots.State)
			assert.Equal(t, []string{"blocked unknown", "robots-refused unknown"}, audittest.Outcomes(site))
			assert.Contains(t, lastMessage(site), says)
		})
	}
}

func TestOneSiteInTwoSpellingsIsAskedOnceAndHonestly(t *testing.T) {
	var requests []string
	web := audittest.Web{"xn--bcher-kva.example/*": func(w http.ResponseWriter, r *http.Request) {
		requests = append(requests, r.URL.Path+" "+r.UserAgent()+" "+r.Header.Get("Accept-Encoding"))
		zipped := startGzip(w, "text/plain")
		fmt.Fprint(zipped, staffClosed)
		zipped.Close()
	}}
	report := audittest.Run(t, web, `
sites: [https://Bücher.example/, https://xn--bcher-kva.example/shop/robots.txt]
expect: {blocked: /staff/}`)

	require.Len(t, report.Sites, 1)
	assert.Equal(t, []string{"blocked pass", "robots-misplaced fail"}, audittest.Outcomes(&report.Sites[0]))
	const headers = " robotsaudit/1 (robots.txt audit) gzip"
	assert.Equal(t, []string{"/robots.txt" + headers, "/" + headers}, requests)
}
