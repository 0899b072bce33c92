package audit_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// laterRequest is a kind of request that follows the one for robots.txt.
type laterRequest struct {
	name    string
	expect  string // what asks for it
	isIt    func(*http.Request) bool
	answers []badSite
}

func laterRequests(keyURLsPath string) []laterRequest {
	isFor := func(path string) func(*http.Request) bool {
		return func(r *http.Request) bool { return r.URL.Path == path }
	}
	asCrawler := func(path string) func(*http.Request) bool {
		return func(r *http.Request) bool { return r.URL.Path == path && strings.Contains(r.UserAgent(), "Googlebot") }
	}
	const served = "{served: /page, agents: Googlebot}"
	badPages := slices.Concat(badAnswers(), costlyPages())
	return []laterRequest{
		{"home", "{blocked: /private}", isFor("/"), badPages},
		{"key", fmt.Sprintf("{indexable: {from: '%s'}}", keyURLsPath), isFor("/page"), badPages},
		{"sample", "{sitemap: indexable}", isFor("/page"), badPages},
		{"served", served, asCrawler("/page"), badPages},
		{"served-robots", served, asCrawler("/robots.txt"), badAnswers()},
	}
}

// serve gives a healthy site, except that this kind of request gets the bad answer.
func (l laterRequest) serve(origin string, bad http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case l.isIt(r):
			bad(w, r)
		case r.URL.Path == "/robots.txt":
			fmt.Fprintf(w, "%sSitemap: %s/sitemap.txt\n", privateClosed, origin)
		case r.URL.Path == "/sitemap.txt":
			fmt.Fprintf(w, "%s/page\n%[1]s/other\n", origin)
		case slices.Contains([]string{"/", "/page", "/other"}, r.URL.Path):
			fmt.Fprint(w, audittest.HomePage)
		default:
			http.NotFound(w, r)
		}
	}
}

// badAnswers are those of the unreadable sites that get as far as a request.
func badAnswers() []badSite {
	return slices.DeleteFunc(unreadableSites(), func(bad badSite) bool { return bad.robotsTxt == nil })
}

// costlyPages would never end without the audit's limits.
func costlyPages() []badSite {
	comment := "<!-- " + strings.Repeat("x", 100_000) + " -->"
	const opening = "<!doctype html><title>Page</title>"
	redirectOnward := func(w http.ResponseWriter, r *http.Request) {
		audittest.Redirect("?"+r.URL.RawQuery+"x")(w, r)
	}
	refreshOnward := func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><meta http-equiv="refresh" content="0; url=?%sx">`, r.URL.RawQuery)
	}
	return []badSite{
		{"endless.test", endless{opening: opening, chunk: comment}.serve, "large"},
		{"bomb.test", endless{opening: opening, chunk: comment, gzipped: true, mediaType: "text/html"}.serve, "large"},
		{"onward.test", redirectOnward, "more than 10 times"},
		{"refresh.test", refreshOnward, "more than 10 times"},
	}
}

// All the sites are in one run, so that the test waits for the timeout only once.
func TestMisbehavingPagesNeverPass(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector would turn slow answers into timeouts")
	}
	keyURLsPath := filepath.Join(t.TempDir(), "urls.txt")
	require.NoError(t, os.WriteFile(keyURLsPath, []byte("/page\n/other\n"), 0o600))

	var says []string // for each site
	web := audittest.Web{}
	lines := []string{"fetch: {per_address: 500}", "sites:"}
	for _, request := range laterRequests(keyURLsPath) {
		for _, bad := range request.answers {
			name, isPlain := strings.CutPrefix(bad.site, "http://")
			host := request.name + "-" + name
			origin := "https://" + host
			if isPlain {
				origin = "http://" + host
			}
			web[host+"/*"] = request.serve(origin, bad.robotsTxt)
			lines = append(lines, fmt.Sprintf("- {site: '%s', expect: %s}", origin, request.expect))
			says = append(says, bad.says)
		}
	}
	cfg := audittest.Load(t, web, strings.Join(lines, "\n"))
	assertNoLeak := watchForLeaks(t)

	report := audittest.RunConfig(t, cfg)

	for i := range report.Sites {
		site := &report.Sites[i]
		assert.Equal(t, result.Found, site.Robots.State, site.Site)
		assert.NotEqual(t, result.Pass, site.Status, site.Site)
		assert.Contains(t, allMessages(site), says[i], site.Site)
	}
	assertNoLeak()
}
