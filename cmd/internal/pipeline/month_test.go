package pipeline_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

const aiOptOut = "\n\nUser-agent: GPTBot\nDisallow: /\n"

// realSites returns 200 real files on made-up hosts. The first 50 are open and have no
// group for GPTBot, so that faults can be planted on them. The others are as they come.
func realSites(t *testing.T) []site {
	t.Helper()
	files := robotstest.Files(t, "corpus-2025.tar.gz")
	var open, others []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := robots.Parse(files[name])
		isOpen := file.Allowed("Googlebot", "/") && file.Allowed("Bingbot", "/") && file.Allowed("GPTBot", "/x")
		if len(open) < 50 && isOpen && file.Names("*") && !file.Names("GPTBot") && !strings.Contains(file.Text(), "<") {
			open = append(open, files[name])
		} else {
			others = append(others, files[name])
		}
	}
	names := strings.Fields("staging noindex hijack certificate opt-out outage flapping")
	sites := make([]site, 200)
	for i, text := range slices.Concat(open, others)[:len(sites)] {
		name := fmt.Sprint("s", i)
		if i < len(names) {
			name = names[i]
		}
		sites[i] = site{host: name + ".sites.test", robotsTxt: text}
	}
	return sites
}

// onDay returns the sites as they are on a day of the month.
func onDay(day int, original []site) []site {
	sites := slices.Clone(original)
	during := func(first, last int) bool { return first <= day && day <= last }
	staging, noindex, hijack, certificate := &sites[0], &sites[1], &sites[2], &sites[3]
	optOut, outage, flapping := &sites[4], &sites[5], &sites[6]

	if during(3, 5) {
		staging.robotsTxt = "User-agent: *\nDisallow: /\n"
	}
	if during(8, 8) {
		noindex.home = audittest.OK(`<!doctype html><meta name="robots" content="noindex"><title>Home</title>`)
	}
	if during(10, 11) {
		hijack.home = audittest.Redirect("https://casino.test/")
	}
	certificate.hasOldCertificate = day < 20
	optOut.entry = "expect: {blocked: /, agents: GPTBot}"
	if !during(15, 17) {
		optOut.robotsTxt += aiOptOut
	}
	outage.isUnreachable = during(22, 23)
	if slices.Contains([]int{9, 11, 13, 15, 17, 19}, day) {
		flapping.status = http.StatusServiceUnavailable
	}
	for i := 10; i < 50 && day >= 24; i++ {
		sites[i].robotsTxt += "\n\nUser-agent: *\nDisallow: /platform-preview/\n"
	}
	for i := range sites {
		switch s := &sites[i]; {
		case strings.HasPrefix(s.robotsTxt, "\uFEFF") || strings.Contains(s.robotsTxt, "<"):
		case i%2 == 0:
			s.robotsTxt += strings.Repeat("\n# Reviewed.", day%3)
		default:
			s.robotsTxt += fmt.Sprintf(
				"\n# Built %[2]d\nSitemap: https://%[1]s/map.xml?v=%[2]d\n",
				s.host,
				1799000000+day,
			)
		}
	}
	if day == 27 {
		return sites[:120]
	}
	return sites
}

// wantedAlerts has each day's items, apart from the reminders. On other days there must be none.
var wantedAlerts = map[int][]string{
	3:  {"new allowed staging"},
	6:  {"resolved allowed staging"},
	8:  {"new home-noindex noindex"},
	9:  {"new robots-server-error flapping", "resolved home-noindex noindex"},
	10: {"new home-elsewhere hijack", "resolved robots-server-error flapping"},
	11: {"new robots-server-error flapping"},
	12: {"resolved home-elsewhere hijack", "resolved robots-server-error flapping"},
	13: {"new flapping flapping"},
	15: {"new blocked opt-out"},
	16: {"new certificate certificate"},
	18: {"resolved blocked opt-out"},
	20: {"resolved certificate certificate"},
	23: {"new robots-unreachable outage"},
	24: {"resolved robots-unreachable outage", "changed 40"},
	27: {"new sites-dropped 0", "resolved flapping flapping"},
	28: {"scope 0"},
}

// wantedInReports has what each Monday's report must show of its week.
var wantedInReports = map[int][]string{
	7:  {"Resolved allowed staging", "Changed staging"},
	14: {"Resolved home-noindex noindex", "Resolved home-elsewhere hijack", "New flapping flapping"},
	21: {"Resolved blocked opt-out", "Resolved certificate certificate", "Resolved robots-server-error flapping"},
	28: {"Resolved robots-unreachable outage", "Changed s10", "Changed s49", "Resolved flapping flapping", "Scope"},
}

func happenings(v *view.Report) []string {
	var all []string
	for _, h := range v.Happenings {
		what := strings.TrimSpace(h.What + " " + h.Check)
		all = append(all, what)
		for _, s := range h.Sites {
			all = append(all, what+" "+strings.TrimSuffix(strings.TrimPrefix(s.Site, "https://"), ".sites.test"))
		}
	}
	return all
}

// TestAMonthOfNightlyRuns prints every alert with -v.
func TestAMonthOfNightlyRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it audits 200 sites 36 times")
	}
	sites := realSites(t)
	// The month starts today, because the TLS library judges a certificate by the real clock.
	start := time.Now().Truncate(time.Hour)
	night := func(day int) time.Time { return start.AddDate(0, 0, day) }
	a := newAgency(t, night(29).Add(time.Hour))

	approval, err := pipeline.Approve(t.Context(), a.job(night(0), onDay(0, sites)))
	require.NoError(t, err)
	assert.Greater(t, approval.Warnings, 20)
	first := a.run(a.job(night(0), onDay(0, sites)))
	for _, f := range first.Open {
		assert.Less(t, f.Level(), result.LevelWarning, "only errors are left")
	}
	t.Logf("day 0, after %+v\n%s", approval, a.alert("all").Text)

	for day := 1; day <= 30; day++ {
		v := a.run(a.job(night(day), onDay(day, sites)))
		told := a.alert("all")
		isReminder := func(item string) bool { return strings.HasPrefix(item, "reminder") }
		assert.ElementsMatch(t, wantedAlerts[day], slices.DeleteFunc(told.items(), isReminder), "day %d", day)
		assert.Equal(t, day == 4 || day == 5, slices.Contains(told.items(), "reminder allowed staging"), "day %d", day)
		for _, event := range told.Robotsaudit.Events {
			assert.LessOrEqual(t, strings.Count(event.String(), "\n"), 3, event.String())
		}
		if day == 27 {
			assert.NotEqual(t, result.Pass, v.Outcome)
		}
		t.Logf("day %d\n%s", day, told.Text)

		if wanted := wantedInReports[day]; wanted != nil {
			job := a.job(night(day).Add(6*time.Hour), onDay(day, sites))
			job.LeavesNews = true
			assert.Subset(t, happenings(a.run(job)), wanted, "day %d", day)
			assert.Empty(t, a.alert("all").Text)
		}
	}
}
