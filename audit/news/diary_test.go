package news_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	expectPrivate = "expect: {blocked: /private}\n"
	closed        = "User-agent: *\nDisallow: /private\n"
	oneHole       = closed + "Allow: /private/a\n"
	twoHoles      = oneHole + "Allow: /private/b\n"
)

// diary audits again and again with one history. By default a day passes before each run.
type diary struct {
	t        *testing.T
	store    *history.Store
	now      time.Time
	interval time.Duration
	// last is the latest run's report.
	last *result.Report
}

func newDiary(t *testing.T) *diary {
	t.Helper()
	store, err := history.Open(filepath.Join(t.TempDir(), "h.db"))
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return &diary{t: t, store: store, now: audittest.Now, interval: 24 * time.Hour}
}

func (d *diary) runConfig(cfg *config.Config) []news.Event {
	d.t.Helper()
	d.now = d.now.Add(d.interval)
	d.last = audittest.Record(d.t, d.store, cfg, d.now)
	return news.Events(d.last, result.LevelWarning)
}

func (d *diary) runWeb(sites audittest.Web, yaml string) []news.Event {
	d.t.Helper()
	return d.runConfig(audittest.Load(d.t, sites, yaml))
}

// approve makes a baseline of a.test.
func (d *diary) approve(sites audittest.Web, yaml string) news.Approval {
	d.t.Helper()
	cfg := audittest.Load(d.t, sites, "sites: a.test\n"+yaml)
	update, approval := news.Approve(audittest.RunWithPast(d.t, d.store, cfg, d.now))
	require.NoError(d.t, d.store.Record(update))
	return approval
}

// headings returns the kind and check of each event.
func headings(events []news.Event) []string {
	var all []string
	for _, event := range events {
		all = append(all, strings.TrimSpace(string(event.Kind)+" "+event.Check))
	}
	return all
}

func lines(events []news.Event) []string {
	var texts []string
	for _, event := range events {
		texts = append(texts, event.String())
	}
	return texts
}

// trends returns all the news of the last run's first site, of which an event has only the most important.
func (d *diary) trends() []string {
	site := &d.last.Sites[0]
	var all []string
	for _, r := range site.Results {
		isNews := r.Trend == result.Worse || r.Trend == result.New && r.Status != result.Waived
		if isNews && !r.Muted && r.Severity > result.Info {
			all = append(all, string(r.Trend)+" "+r.Check)
		}
	}
	if site.Edit != nil {
		all = append(all, "changed")
	}
	for _, r := range site.Resolved {
		if !r.Muted && r.Severity > result.Info {
			all = append(all, "resolved "+r.Check)
		}
	}
	return all
}

// run audits a.test, and returns its trends. Without a handler, a.test does not exist.
func (d *diary) run(robotsTxt http.HandlerFunc, yaml string) []string {
	d.t.Helper()
	sites := audittest.Web{"b.test/*": audittest.OK("")}
	if robotsTxt != nil {
		sites["a.test/robots.txt"] = robotsTxt
	}
	d.runWeb(sites, "sites: a.test\n"+yaml)
	return d.trends()
}

// runFile is like run, for a site that serves the text.
func (d *diary) runFile(text, yaml string) []string {
	d.t.Helper()
	return d.run(audittest.OK(text), yaml)
}

// runFiles audits one site for each text, from a.test on, and returns the events.
func (d *diary) runFiles(yaml string, texts ...string) []news.Event {
	d.t.Helper()
	sites := audittest.Web{}
	var hosts []string
	for i, text := range texts {
		host := fmt.Sprintf("%c.test", 'a'+i)
		hosts = append(hosts, host)
		sites[host+"/robots.txt"] = audittest.OK(text)
	}
	return d.runWeb(sites, "sites: ["+strings.Join(hosts, ", ")+"]\n"+yaml)
}
