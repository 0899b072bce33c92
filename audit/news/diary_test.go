package news_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	expectPrivate = "expect: {blocked: /private}\n"
	closed        = "User-agent: *\nDisallow: /private\n"
	oneHole       = closed + "Allow: /private/a\n"
	twoHoles      = oneHole + "Allow: /private/b\n"
)

// diary audits once a day, and keeps the past in memory as a history would on disk.
type diary struct {
	t    *testing.T
	past news.Past
	day  int
}

func newDiary(t *testing.T) *diary {
	past := news.Past{Open: map[string][]news.Finding{}, Versions: map[string]string{}, Files: result.Files{}}
	return &diary{t: t, past: past}
}

// audit returns the next day's report, before it is compared.
func (d *diary) audit(sites audittest.Web, yaml string) *result.Report {
	d.t.Helper()
	d.day++
	cfg := audittest.Load(d.t, sites, yaml)
	options := audit.Options{Fetch: &cfg.Fetch, Now: audittest.Now.AddDate(0, 0, d.day)}
	report, err := audit.Run(d.t.Context(), &cfg.Policy, options)
	require.NoError(d.t, err)
	return report
}

// record compares the report with the past, and then makes it part of the past.
func (d *diary) record(report *result.Report) *result.Report {
	d.t.Helper()
	compared, update, err := news.Compare(d.past, report)
	require.NoError(d.t, err)

	d.past.LastRun = update.Run.At
	if !update.Partial {
		d.past.Runs = append(d.past.Runs, update.Run)
	}
	maps.Copy(d.past.Files, update.Files)
	for _, version := range update.Versions {
		d.past.Versions[version.Site] = version.Digest
	}
	for _, f := range slices.Concat(update.Changed, update.Ended) {
		d.past.Open[f.Site] = slices.DeleteFunc(
			d.past.Open[f.Site],
			func(open news.Finding) bool { return open.ID == f.ID },
		)
	}
	for _, f := range slices.Concat(update.Changed, update.Started) {
		d.past.Open[f.Site] = append(d.past.Open[f.Site], f)
	}
	return compared
}

// run audits a.test, and returns the kind and check of each event. Without a handler, a.test does not exist.
func (d *diary) run(robotsTxt http.HandlerFunc, yaml string) []string {
	d.t.Helper()
	sites := audittest.Web{"b.test/*": audittest.OK("")}
	if robotsTxt != nil {
		sites["a.test/robots.txt"] = robotsTxt
	}
	report := d.record(d.audit(sites, "sites: a.test\n"+yaml))
	var headings []string
	for _, event := range news.Events(report) {
		headings = append(headings, strings.TrimSpace(string(event.Kind)+" "+event.Check))
	}
	return headings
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
	report := d.audit(sites, "sites: ["+strings.Join(hosts, ", ")+"]\n"+yaml)
	return news.Events(d.record(report))
}
