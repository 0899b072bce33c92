package check_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func forGooglebot(special, usual http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.UserAgent(), "Googlebot") {
			special(w, r)
			return
		}
		usual(w, r)
	}
}

func TestServed(t *testing.T) {
	open := audittest.OK("User-agent: *\nDisallow:\n")
	challenge := audittest.Answer(http.StatusForbidden, "", "Cf-Mitigated: challenge")
	tests := []struct {
		home, robotsTxt http.HandlerFunc // for Googlebot
		status          result.Status
		severity        result.Severity
		want            string
	}{
		{audittest.OK("Other text"), audittest.OK("# hello\n"), result.Pass, result.Error, "the usual kind of answer"},
		{audittest.Answer(406, ""), open, result.Unknown, result.Error, "the home page (/) answers 406"},
		{audittest.Redirect("/spam"), open, result.Unknown, result.Error, "ends at https://a.test/spam"},
		{audittest.OK("Text", "X-Robots-Tag: noindex"), open, result.Unknown, result.Error, `has "noindex"`},
		{audittest.OK("", "Content-Type: text/html"), open, result.Unknown, result.Error, "is empty"},
		{goodPage, audittest.Answer(503, ""), result.Unknown, result.Error, "robots.txt answers 503"},
		{goodPage, audittest.OK("User-agent: *\nDisallow: /\n"), result.Unknown, result.Error, "has other rules"},
		{challenge, audittest.OK("User-agent: *\nDisallow: /\n"), result.Unknown, result.Error, "has other rules"},
		{challenge, challenge, result.Unknown, result.Warning, "may refuse only impostors"},
		{challenge, open, result.Unknown, result.Warning, "may refuse only impostors"},
	}
	for _, test := range tests {
		r := audittest.Judge(t, audittest.Web{
			"a.test/":           forGooglebot(test.home, goodPage),
			"a.test/robots.txt": forGooglebot(test.robotsTxt, open),
			"a.test/spam":       goodPage,
		}, "{served: /}")
		assert.Equal(t, test.status, r.Status, r.Message)
		assert.Equal(t, test.severity, r.Severity, r.Message)
		assert.Contains(t, r.Message, test.want)
	}
}

func TestACrawlersNameIsSentLastAndBeforeOurOwn(t *testing.T) {
	var mu sync.Mutex
	var userAgents []string
	site := audittest.Web{
		"a.test/robots.txt": audittest.OK("Sitemap: https://a.test/map.txt\n"),
		"a.test/map.txt":    audittest.OK("https://a.test/a\n"),
		"a.test/":           audittest.Redirect("https://www.a.test/"),
	}
	record := func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		userAgents = append(userAgents, r.UserAgent())
		mu.Unlock()
		site.ServeHTTP(w, r)
	}
	web := audittest.Web{"a.test/*": record, "www.a.test/*": record}
	audittest.Run(t, web, "sites: a.test\nexpect: [{served: [/, /b]}, {sitemap: indexable}]")

	const own = "robotsaudit/1 (robots.txt audit)"
	first := slices.IndexFunc(userAgents, func(userAgent string) bool { return userAgent != own })
	assert.Equal(t, "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html) "+own, userAgents[first])
	assert.NotContains(t, userAgents[first:], own)
}

func TestAWaiverOnAKeyURLSendsNoRequestAfterACrawlersName(t *testing.T) {
	withKeyURLs(t, "/old\n")
	var requests atomic.Int32
	web := migratedSite(audittest.Web{"a.test/old": func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		audittest.OK("Text", "X-Robots-Tag: bingbot: noindex")(w, r)
	}})
	report := audittest.Run(t, web, "sites: a.test\nexpect: [{indexable: {from: u.csv}}, {served: /}]\n"+
		"waivers: {site: a.test, check: indexable, target: /old, agents: Bingbot, reason: Meant}")
	assert.Equal(t, result.Pass, report.Verdict())
	assert.EqualValues(t, 1, requests.Load())
}
