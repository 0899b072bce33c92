package pipeline_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func (m *meeting) reportOn(since, until string) func(*pipeline.Job) {
	return func(job *pipeline.Job) {
		job.LeavesNews = true
		job.Config.Reports.Since = mustParseMoment(m.t, since)
		job.Config.Reports.Until = mustParseMoment(m.t, until)
	}
}

func TestAClosedPeriodDoesNotFollowTodaysList(t *testing.T) {
	m := newMeeting(t)
	m.config = strings.ReplaceAll(m.config, "Globex", "Acme") + "- {site: c.sites.test, labels: {client: Initech}}\n"
	m.sites = append(m.sites, site{host: "c.sites.test", robotsTxt: healthyFile})
	m.sites[0].robotsTxt = healthyFile
	m.nextRun()
	m.nextRun()
	period := m.reportOn("2027-01-03", "2027-01-04")
	before := m.nextRun(period, m.onlyClient("Acme"))
	assert.Equal(t, result.StateCounts{Passed: 1, Failed: 1}, before.Rates.Total.Rates[0].End)

	// The failing site leaves, and another client's site joins.
	m.config = strings.Replace(m.config, "- {site: b.sites.test, labels: {client: Acme}}\n", "", 1)
	m.config = strings.Replace(m.config, "Initech", "Acme", 1)
	m.nextRun()
	assert.Equal(t, before.Trail, m.nextRun(period, m.onlyClient("Acme")).Trail)
}

func TestAFilteredRunCountsOnlyForItsSites(t *testing.T) {
	m := newMeeting(t)
	m.sites[0].robotsTxt = healthyFile
	m.nextRun(m.onlyClient("Acme"))
	v := m.nextRun(m.reportOn("2027-01-01", "2027-01-03"))
	assert.Equal(t, []string{"2027-01-03"}, v.Gaps)
	assert.Equal(t, "2027-01-02", view.Day(v.LastRun.UTC()))
	assert.Len(t, v.Standings, 1)
	assert.Equal(t, result.StateCounts{Passed: 1, Failed: 1}, v.Compliance[1].StateCounts)
	assert.Equal(t, result.StateCounts{Failed: 1}, v.Compliance[3].StateCounts)

	own := m.nextRun(m.reportOn("2027-01-01", "2027-01-03"), m.onlyClient("Acme"))
	assert.Empty(t, own.Gaps)
	assert.Equal(t, result.StatePassed, own.Compliance[1].Last)
}

func TestAWaiverThatIsTakenBackLeavesTheRegisterThoughTheHomePageIsNotSeen(t *testing.T) {
	m := newMeeting(t)
	m.sites[0].home = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }
	m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine")
	m.nextRun()
	m.typeNotes(m.workbook(), m.idOfA, "Review", "To fix")
	v := m.nextRun()
	assert.Equal(t, view.Ended, v.ExceptionState(&v.Exceptions[0]))
}

func TestRunsOfTheFirstReleaseAreNotRecorded(t *testing.T) {
	m := &meeting{agency: newAgency(t, dayOfQuarter(0)), config: twoClientConfig, now: dayOfQuarter(30)}
	released, err := os.ReadFile(reporttest.Testdata("stored", "history-1.db"))
	require.NoError(t, err)
	m.write("h.db", string(released))
	v := m.nextRun(func(job *pipeline.Job) { job.Config.Reports.Since = mustParseMoment(t, "2020-01-01") })
	assert.Positive(t, v.UnrecordedRuns)
	assert.Equal(t, 1, v.Compliance[0].Total())
	assert.Contains(t, reporttest.AllText(t, m.workbook()), "not recorded")
}

func TestASiteTakesNothingOfItsFormerClientAlong(t *testing.T) {
	m := newMeeting(t)
	m.config += "apply: {when: {client: Acme}, expect: {blocked: /merger, name: Contract 7}}\n" +
		"waivers: {label: {client: Acme}, check: blocked, target: /private, reason: Acme is selling}\n"
	m.nextRun()
	m.config = strings.Replace(
		m.config,
		"a.sites.test, labels: {client: Acme}",
		"a.sites.test, labels: {client: Globex}",
		1,
	)
	m.nextRun(func(job *pipeline.Job) { job.Config.SplitBy = "client" })
	for _, name := range []string{"report.xlsx", "report.html"} {
		text := reporttest.AllText(t, filepath.Join(m.dir, "reports", "by-client", "Globex", name))
		assert.Zero(t, strings.Count(text, "Contract 7")+strings.Count(text, "/merger"), name)
	}
	assert.Empty(t, m.nextRun(m.onlyClient("Globex")).Exceptions)
}

func TestAClientsCopyNamesNoPreviewServerAndNoUnreadRowIsSilent(t *testing.T) {
	m := newMeeting(t)
	m.write("list.csv", "Site,Client\nc.sites.test,Acme\nTBC,Initech\n")
	m.config += "- {site: d.sites.test, connect_to: preview.agency.test, labels: {client: Acme}}\n- from: list.csv\n"
	m.sites = append(m.sites, site{host: "preview.agency.test", isUnreachable: true})
	m.nextRun(func(job *pipeline.Job) { job.Config.SplitBy = "client" })
	assert.Contains(t, reporttest.AllText(t, m.workbook()), "preview.agency.test")
	for _, name := range []string{"report.xlsx", "report.html"} {
		clients := filepath.Join(m.dir, "reports", "by-client")
		acme := reporttest.AllText(t, filepath.Join(clients, "Acme", name))
		assert.Zero(t, strings.Count(acme, "agency.test"), name)
		initech := reporttest.AllText(t, filepath.Join(clients, "Initech", name))
		assert.Positive(t, strings.Count(initech, "One of your sites"), name)
	}
}
