package audit_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const privateClosed = "User-agent: *\nDisallow: /private\n"

// badSite is a site that misbehaves, and what its audit must say.
type badSite struct {
	site      string
	robotsTxt http.HandlerFunc
	says      string
}

// unreadableSites give no robots.txt. Those without a handler fail before a request is sent.
func unreadableSites() []badSite {
	const ok = "HTTP/1.1 200 OK\r\n"
	return []badSite{
		{"silent.test", silent, "timed out"},
		{"drip.test", endless{opening: privateClosed, chunk: "#", pause: time.Second}.serve, "timed out"},
		{"http://reset.test", rawThenReset(ok + "\r\n" + privateClosed), "closed the connection"},
		{"http://closed.test", raw(""), "closed the connection"},
		{"short.test", raw(ok + "Content-Length: 999\r\n\r\n" + privateClosed), "cut short"},
		{"chunks.test", raw(ok + "Transfer-Encoding: chunked\r\n\r\nzz\r\n" + privateClosed), "not valid HTTP"},
		{"garbage.test", raw("SSH-2.0-OpenSSH\r\n"), "not valid HTTP"},
		{"headers.test", raw(ok + "X: " + strings.Repeat("x", 1<<20) + "\r\n\r\n"), "headers are larger"},
		{"badzip.test", audittest.OK(privateClosed, "Content-Encoding: gzip"), "damaged"},
		{"nowhere.test", audittest.Answer(302, ""), "without a usable address"},
		{"broken.test", audittest.Redirect("http://[bad"), "without a usable address"},
		{"file.test", audittest.Redirect("file:///no/such/robots.txt"), "not an http or https address"},
		{"stalled.test:444", nil, "timed out"},
		{"expired.test:444", nil, "certificate expired"},
		{"mismatched.test:444", nil, "is for other.test, not for the name mismatched.test"},
		{"incomplete.test:444", nil, "omits its intermediate certificate"},
		{"self.test:444", nil, "self-signed"},
		{"https://plain.test:80", nil, "does not speak HTTPS"},
	}
}

// costlySites give a robots.txt, but would take too much memory or time without the audit's limits.
func costlySites() []badSite {
	comments := strings.Repeat("# padding\n", 10_000)
	withSitemap := func(name, says string) badSite {
		return badSite{
			site:      "{site: " + name + ".test, expect: {sitemap: valid}}",
			robotsTxt: audittest.OK("Sitemap: https://maps.test/" + name),
			says:      says,
		}
	}
	rules, target := intricateRules()
	return []badSite{
		{"endless.test", endless{opening: privateClosed, chunk: comments}.serve, "larger than the 500 KiB"},
		{"bomb.test", endless{opening: privateClosed, chunk: comments, gzipped: true}.serve, "larger than the 500 KiB"},
		withSitemap("huge", "larger than the 50 MB"),
		withSitemap("many", "more than the 50,000 entries"),
		withSitemap("deep", "nest more than"),
		withSitemap("nested", "is an index itself"),
		withSitemap("wide", "budget for one site ended after 500 files and 499 URLs"),
		{`{site: intricate.test, expect: {blocked: "` + target + `"}}`, audittest.OK(rules), "could not be proven"},
	}
}

func costlySitemaps() audittest.Web {
	comments := strings.Repeat("<!-- "+strings.Repeat("x", 1000)+" -->", 100)
	return audittest.Web{
		"maps.test/huge":   endless{opening: "<urlset>", chunk: comments, gzipped: true}.serve,
		"maps.test/many":   endless{chunk: strings.Repeat("https://many.test/\n", 1000)}.serve,
		"maps.test/deep":   endless{opening: "<urlset>", chunk: "<url>"}.serve,
		"maps.test/nested": bottomlessIndex,
		"maps.test/wide":   wideIndex,
		"maps.test/*":      audittest.OK("https://wide.test/"),
	}
}

// intricateRules returns a file and a pattern for which the proof runs out of work.
func intricateRules() (file, target string) {
	var as, bs strings.Builder
	for i := range 14 {
		fmt.Fprintf(&as, "*a%d;", i)
		fmt.Fprintf(&bs, "*b%d;", i)
	}
	padding := strings.Repeat("*", bs.Len()) // makes a Disallow outrank the Allow
	lines := []string{
		"User-agent: *",
		"Disallow: /*;",
		"Allow: /" + bs.String(),
		"Disallow: /*a13;*b13;" + padding,
		"Disallow: /*b13;*a13;" + padding,
	}
	return strings.Join(lines, "\n"), "/" + as.String()
}

// openFiles is always zero where there is no /proc.
func openFiles() int {
	entries, _ := os.ReadDir("/proc/self/fd")
	return len(entries)
}

// watchForLeaks returns an assertion that all goroutines and files that were opened since then have closed.
func watchForLeaks(t *testing.T) (assertNoLeak func()) {
	t.Helper()
	goroutinesBefore := runtime.NumGoroutine()
	filesBefore := openFiles()
	// Eventually runs its condition in one goroutine more.
	allClosed := func() bool { return runtime.NumGoroutine() <= goroutinesBefore+1 && openFiles() <= filesBefore }
	return func() {
		assert.Eventually(t, allClosed, 10*time.Second, 50*time.Millisecond, "a goroutine or a socket leaked")
	}
}

func allMessages(site *result.Site) string {
	var messages []string
	for _, r := range site.Results {
		messages = append(messages, r.Message)
	}
	return strings.Join(messages, "\n")
}

// All the sites are in one run, so that the test waits for the timeout only once.
func TestMisbehavingServersCostOnlyTheirOwnSites(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector would turn slow answers into timeouts")
	}
	web := costlySitemaps()
	web["healthy.test/robots.txt"] = audittest.OK(privateClosed)
	lines := []string{"expect: {blocked: /private}", "fetch: {per_address: 100}", "sites:", "- healthy.test"}
	healthyAlone := audittest.Run(t, web, strings.Join(lines, "\n")).Sites[0]

	unreadable := unreadableSites()
	badSites := slices.Concat(unreadable, costlySites())
	host := regexp.MustCompile(`\w+\.test`)
	for _, bad := range badSites {
		web[host.FindString(bad.site)+"/robots.txt"] = bad.robotsTxt
		lines = append(lines, "- "+bad.site)
	}
	cfg := audittest.Load(t, web, strings.Join(lines, "\n"))
	addBadHandshakes(t, &cfg.Fetch)
	assertNoLeak := watchForLeaks(t)

	report := audittest.RunConfig(t, cfg)

	assert.Equal(t, healthyAlone, report.Sites[0])
	for i, bad := range badSites {
		site := &report.Sites[1+i]
		state := result.Found
		if i < len(unreadable) {
			state = result.Unreachable
		}
		assert.Equal(t, state, site.Robots.State, bad.site)
		assert.NotEqual(t, result.Pass, site.Status, bad.site)
		assert.Contains(t, allMessages(site), bad.says, bad.site)
	}

	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	t.Logf("%d faults; the heap peaked at %d MB, servers included", len(badSites), memory.HeapSys>>20)
	assert.Less(t, memory.HeapSys, uint64(300<<20))
	assertNoLeak()
}
