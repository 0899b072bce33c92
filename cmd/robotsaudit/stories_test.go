package main

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	at "github.com/robotsaudit/robotsaudit/audit/audittest"
)

func TestAWeekOfNightlyRuns(t *testing.T) {
	var posts []string
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Text string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&message))
		posts = append(posts, message.Text)
	}))
	defer hook.Close()
	t.Setenv("HOOK", hook.URL+"/s3cret")
	begin(t, nil, map[string]string{"robotsaudit.yaml": "sites: example.com\nexpect: {blocked: /private}\nfetch: {retries: 0}\nnotify: {webhook: '${HOOK}'}"})
	outage := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	shut := at.OK(closed + "Disallow: /\n")

	for _, day := range []struct {
		name   string
		robots http.HandlerFunc
		code   int
		says   string
	}{
		{"the first run", at.OK(closed), 0, ""},
		{"no change", at.OK(closed), 0, ""},
		{"a comment", at.OK("# tidied\n" + closed), 0, ""},
		{"Disallow: /", shut, 1, `New (error) on https://example.com: Googlebot and Bingbot cannot fetch the home page: "Disallow: /" (line 3) blocks it.
Changed on https://example.com: Googlebot, Bingbot and other crawlers lost / (line 3): "Disallow: /" now applies.
`},
		{"still so", shut, 1, ""},
		{"an outage", outage, 3, ""},
		{"it lasts", outage, 3, "New (unknown) on https://example.com: robots.txt could not be read: the server closed the connection before it had answered in full.\n"},
		{"and lasts", outage, 3, ""},
		{"the recovery", shut, 1, "Resolved on https://example.com: The outage is over: the site answers again.\n"},
		{"the repair", at.OK(closed), 0, `Changed on https://example.com: Googlebot, Bingbot and other crawlers gained / (was line 3): "Disallow: /" no longer applies.
Resolved on https://example.com: No longer so: Googlebot and Bingbot cannot fetch the home page: "Disallow: /" (line 3) blocks it.
`},
	} {
		web.Store(&at.Web{"example.com/robots.txt": day.robots})
		posts = nil
		assert.Equal(t, outcome{day.code, day.says, ""}, typed(t, "run --quiet"), day.name)
		assert.Len(t, posts, min(1, len(day.says)), day.name)
		for line := range strings.Lines(day.says) {
			assert.Contains(t, posts[0], line, day.name)
		}
	}
	expect(t, "history example.com", 0, "No effect on any crawler.", "resolved", "site-blocked")

	// A delivery that fails is made by the next run.
	web.Store(&at.Web{"example.com/robots.txt": shut})
	t.Setenv("HOOK", "http://127.0.0.1:1/s3cret")
	o := expect(t, "run --quiet --format json", 2, "could not be sent to the webhook on line 4")
	assert.NotContains(t, o.stderr+get(t, "reports/report.json")+get(t, "robotsaudit.history.db"), "s3cret")
	t.Setenv("HOOK", hook.URL)
	posts = nil
	assert.Equal(t, outcome{code: 1}, typed(t, "run --quiet"))
	assert.Equal(t, outcome{code: 1}, typed(t, "run --quiet"))
	require.Len(t, posts, 1)
	assert.Contains(t, posts[0], "lost / (line 3)")
}

func TestAPlatformsEditIsToldOnceAndAFilteredRunLeavesTheRest(t *testing.T) {
	sites := func(robots string) *at.Web {
		return &at.Web{"example.com/robots.txt": at.OK(robots), "example.org/robots.txt": at.OK("# ours\n" + robots), "blog.example.com/robots.txt": at.OK(robots)}
	}
	begin(t, *sites(closed), map[string]string{"robotsaudit.yaml": "sites: [example.com, example.org, blog.example.com]\nexpect: {blocked: /private}"})
	expect(t, "run", 0)
	whole := get(t, "reports/report.html")
	web.Store(sites(closed + "Disallow: /tags/\n"))
	expect(t, "run -q --site blog.example.com", 0, "Changed on https://blog.example.com")
	assert.Equal(t, whole, get(t, "reports/report.html"))
	assert.Equal(t, `Changed on 2 sites (https://example.com and https://example.org): Googlebot, Bingbot and other crawlers lost /tags/: "Disallow: /tags/" now applies.`+"\n", typed(t, "run -q").stdout)
}

func TestTheWeeklyReview(t *testing.T) {
	const notesCell = "P2"
	begin(t, nil, map[string]string{"robots.txt": "", "robotsaudit.yaml": "sites: {site: example.com, robots_file: robots.txt}\nexpect: {blocked: /private}"})
	note := func(path string, text ...string) string {
		book, err := excelize.OpenFile("reports/report.xlsx")
		require.NoError(t, err)
		for _, text := range text {
			require.NoError(t, errors.Join(book.SetCellValue("Findings", notesCell, text), book.SaveAs(path)))
		}
		value, err := book.GetCellValue("Findings", notesCell)
		require.NoError(t, err)
		return value
	}
	copies := func() int { found, _ := filepath.Glob("reports/report-2*.xlsx"); return len(found) }

	expect(t, "run", 1)
	expect(t, "run", 1)
	assert.Zero(t, copies())
	note("returned.xlsx", "Ask legal")
	note("reports/report.xlsx", "Mend on Friday")
	expect(t, "run --notes returned.xlsx", 1, "Kept the edited workbook")
	assert.Equal(t, "Mend on Friday | Ask legal", note(""))

	put(t, "robots.txt", closed)
	expect(t, "run", 0)
	put(t, "robots.txt", "")
	put(t, "reports/report.xlsx", "damaged")
	expect(t, "run --notes returned.xlsx", 1, "No notes could be taken")
	assert.Equal(t, "Mend on Friday | Ask legal", note(""), "the finding and its notes return")
	assert.Equal(t, 2, copies())

	note("reports/report.xlsx", "Without a history")
	expect(t, "run --no-history", 1)
	expect(t, "run", 1)
	assert.Equal(t, "Without a history", note(""))
}

func TestALaunch(t *testing.T) {
	t.Setenv("PASSWORD", "preview-s3cret")
	const sitemap = "Sitemap: https://www.example.com/sitemap.xml\n"
	begin(t, at.Web{
		"staging.example.com/*": func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != "preview-s3cret" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			fmt.Fprint(w, closed)
		},
	}, map[string]string{"build/robots.txt": "# Built\r\nUser-agent: *\r\nDisallow: /private\r\n\r\nUser-agent: Googlebot\r\nDisallow: /pricing\r\n" + sitemap, "Pages.csv": "Top pages\nhttps://example.org/pricing\n"})

	expect(t, "check staging.example.com --policy staging", 0, "\nGO\n")
	expect(t, "check staging.example.com --policy staging --blocked /private", 3, "NO-GO")
	o := expect(t, "check staging.example.com --policy staging --blocked /private --basic-auth preview:${PASSWORD}", 0, "\nGO\n")
	assert.NotContains(t, o.stdout, "s3cret")

	const policy = " --blocked /private --urls Pages.csv"
	expect(t, "check build/robots.txt"+policy, 1, "build/robots.txt:5: Googlebot can fetch /private", "After line 6, add:", "NO-GO")
	expect(t, "fix build/robots.txt --write"+policy, 0, "Repaired")
	assert.Contains(t, get(t, "build/robots.txt"), "Disallow: /pricing\r\nDisallow: /private\r\nAllow: /pricing$\r\n")
	expect(t, "fix build/robots.txt --write"+policy, 0, "needs no change")
	expect(t, "check build/robots.txt"+policy, 0, "candidate, not live", "\nGO\n")

	home := `<!doctype html><meta name='robots' content='noindex, nofollow'>`
	newServer := httptest.NewUnstartedServer(at.Web{
		"www.example.com/robots.txt":  at.OK(get(t, "build/robots.txt")),
		"www.example.com/sitemap.xml": at.OK("https://www.example.com/pricing"),
		"www.example.com/":            func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, home) },
	})
	newServer.TLS = &tls.Config{Certificates: []tls.Certificate{internet.Certificate}}
	newServer.StartTLS()
	defer newServer.Close()
	launch := "check www.example.com --policy launch --connect-to " + newServer.Listener.Addr().String() + policy
	expect(t, launch, 1, `has "noindex" in its robots meta tag`, "NO-GO")
	home = "<!doctype html><title>Live</title>"
	o = expect(t, launch+" --format markdown", 0, "- [x] **Pass** indexable: /", "candidate, not live", "**GO**")
	assert.NotContains(t, o.stdout, "variants")
}
