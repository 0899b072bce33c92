package pipeline_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const (
	healthyFile     = "User-agent: *\nDisallow: /private\n"
	openToOneBot    = healthyFile + "User-agent: GPTBot\nDisallow: /x\n"
	openToTwoBots   = openToOneBot + "User-agent: CCBot\nDisallow: /x\n"
	twoClientConfig = `
expect: [{blocked: /private}, {allowed: /}]
notify: {webhook: HOOKS/all}
sites:
- {site: a.sites.test, labels: {client: Acme}}
- {site: b.sites.test, labels: {client: Globex}}
`
)

// meeting is a team that reviews two clients' sites, with one run each day.
type meeting struct {
	*agency
	config string
	sites  []site
	now    time.Time
	stderr strings.Builder
	// idOfA and idOfB are the findings of the first run.
	idOfA, idOfB string
}

func newMeeting(t *testing.T, edits ...func(*pipeline.Job)) *meeting {
	t.Helper()
	m := &meeting{agency: newAgency(t, time.Now()), config: twoClientConfig, now: dayOfQuarter(0)}
	m.sites = []site{{host: "a.sites.test", robotsTxt: openToOneBot}, {host: "b.sites.test", robotsTxt: openToOneBot}}
	v := m.nextRun(edits...)
	m.idOfA = v.Sites[0].Results[0].ID
	m.idOfB = v.Sites[1].Results[0].ID
	return m
}

func (m *meeting) nextJob(edits ...func(*pipeline.Job)) pipeline.Job {
	m.now = m.now.AddDate(0, 0, 1)
	m.stderr.Reset()
	job := m.withReports(m.jobWith(m.now, m.config, m.sites))
	job.Owner = "robotsaudit.yaml"
	job.Stderr = &m.stderr
	job.Print = func(*view.Report) error { return nil }
	for _, edit := range edits {
		edit(&job)
	}
	return job
}

func (m *meeting) nextRun(edits ...func(*pipeline.Job)) *view.Report {
	return m.run(m.nextJob(edits...))
}

// resultOnA runs the next audit, and returns the result for "blocked" on the first site.
func (m *meeting) resultOnA(edits ...func(*pipeline.Job)) result.Result {
	return m.nextRun(edits...).Sites[0].Results[0]
}

func withoutHistory(job *pipeline.Job) { job.HistoryPath = "" }
func withHistory(*pipeline.Job)        {}

func (m *meeting) onlyClient(name string) func(*pipeline.Job) {
	return func(job *pipeline.Job) { require.NoError(m.t, job.Config.Select(nil, []string{"client=" + name})) }
}

func handIn(paths ...string) func(*pipeline.Job) {
	return func(job *pipeline.Job) { job.NoteFiles = paths }
}

func (m *meeting) copyWorkbook(from, name string) string {
	content, err := os.ReadFile(from)
	require.NoError(m.t, err)
	m.write(name, string(content))
	return filepath.Join(m.dir, name)
}

func eachMode(t *testing.T, test func(*testing.T, func(*pipeline.Job))) {
	t.Run("with a history", func(t *testing.T) { test(t, withHistory) })
	t.Run("without a history", func(t *testing.T) { test(t, withoutHistory) })
}

func TestAWaiverFromTheWorkbookEndsWhenTheFindingGetsWorse(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "waive", "Notes", "GPTBot has a licence")
		for range 2 {
			r := m.resultOnA(mode)
			require.Equal(t, result.Waived, r.Status)
			assert.Equal(t, "workbook: GPTBot has a licence", string(r.Waiver.Source)+": "+r.Waiver.Reason)
		}

		m.sites[0].robotsTxt = openToTwoBots
		r := m.resultOnA(mode)
		assert.Equal(t, result.Fail, r.Status)
		assert.Equal(t, "Waiver ended", r.Review.Status)
		assert.Contains(t, m.stderr.String(), "has got worse")
		assert.Equal(t, result.Fail, m.resultOnA(mode).Status)

		m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive")
		assert.Equal(t, result.Waived, m.resultOnA(mode).Status)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "")
		assert.Equal(t, result.Fail, m.resultOnA(mode).Status)
	})
}

func TestAWaiverCoversOnlyWhatTheReviewerSaw(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine")
		m.sites[0].robotsTxt = openToTwoBots
		assert.Equal(t, result.Fail, m.resultOnA(mode).Status)
	})
}

func TestAWaiverEndsWhenTheLastProtectionIsDeleted(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.sites[0].robotsTxt = "User-agent: *\nDisallow: /private/\n"
		m.nextRun(mode)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Only the folder matters")
		require.Equal(t, result.Waived, m.resultOnA(mode).Status)
		m.sites[0].robotsTxt = "User-agent: *\nDisallow:\n"
		assert.Equal(t, result.Fail, m.resultOnA(mode).Status)
	})
}

func TestNotesFollowTwoExpectationsOnOneTarget(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.sites[0].robotsTxt = openToTwoBots
		const twoAgents = "/private, agents: GPTBot}, {blocked: /private, agents: CCBot}"
		m.config = strings.Replace(m.config, "/private}", twoAgents, 1)
		second := m.nextRun(mode).Sites[0].Results[1]
		m.typeNotes(m.workbook(), second.ID, "Notes", "About CCBot")
		m.config = strings.ReplaceAll(m.config, "Bot}", "Bot, except: /private/press}")
		results := m.nextRun(mode).Sites[0].Results
		assert.Nil(t, results[0].Review)
		assert.Equal(t, &result.Review{Notes: "About CCBot"}, results[1].Review)
	})
}

func TestAnOldCopyWaivesNothingNewer(t *testing.T) {
	m := newMeeting(t)
	old := m.copyWorkbook(m.workbook(), "old.xlsx")
	m.typeNotes(old, m.idOfA, "Review", "Waive", "Notes", "Fine")
	m.sites[0].robotsTxt = openToTwoBots
	m.nextRun()
	assert.Equal(t, result.Fail, m.resultOnA(handIn(old)).Status)
}

func TestAWaiverDoesNotGrowWithItsExpectation(t *testing.T) {
	m := newMeeting(t)
	m.sites[0].robotsTxt = openToTwoBots
	m.config = strings.Replace(m.config, "/private}", "/private, agents: GPTBot}", 1)
	id := m.resultOnA().ID
	m.typeNotes(m.workbook(), id, "Review", "Waive", "Notes", "GPTBot has a licence")
	require.Equal(t, result.Waived, m.resultOnA().Status)
	m.config = twoClientConfig
	r := m.resultOnA()
	assert.Equal(t, result.Fail, r.Status)
	assert.Equal(t, result.Worse, r.Trend)
}

func TestAWaiverOnAFixedFindingDoesNotWaitForItsReturn(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine")
		m.sites[0].robotsTxt = healthyFile
		m.nextRun(mode)
		m.sites[0].robotsTxt = openToOneBot
		assert.Equal(t, result.Fail, m.resultOnA(mode).Status)
	})
}

func TestANoteFollowsAFindingThatNoRunHasRecorded(t *testing.T) {
	leavesNews := func(job *pipeline.Job) { job.LeavesNews = true }
	for _, mode := range []func(*pipeline.Job){leavesNews, withoutHistory} {
		m := newMeeting(t, mode)
		m.typeNotes(m.workbook(), m.idOfA, "Notes", "Asked the client")
		m.config = strings.Replace(m.config, "/private}", "/private, except: /private/press}", 1)
		for range 2 {
			assert.Equal(t, &result.Review{Notes: "Asked the client"}, m.resultOnA(mode).Review)
		}
	}
}

func TestANoteInAFilteredWorkbookOutlivesTheNextOne(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.nextRun(mode, m.onlyClient("Acme"))
		m.typeNotes(filepath.Join(m.dir, "reports", "report-partial.xlsx"), m.idOfA, "Notes", "Keep me")
		m.nextRun(mode, m.onlyClient("Globex"))
		assert.Equal(t, &result.Review{Notes: "Keep me"}, m.resultOnA(mode).Review)
	})
}

func TestAClosedSiteFixesNothing(t *testing.T) {
	m := newMeeting(t)
	m.sites[0].robotsTxt = "User-agent: *\nDisallow: /\n"
	assert.Empty(t, m.nextRun().Resolved)
	m.sites[0].robotsTxt = openToOneBot
	assert.Equal(t, result.Open, m.resultOnA().Trend)
}

func TestAWaiverIsToldOnceAndDoesNotCoverAReturn(t *testing.T) {
	m := newMeeting(t)
	m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine")
	m.nextRun()
	assert.Contains(t, m.alert("all").Text, "was waived in the workbook")
	m.sites[0].status = http.StatusForbidden
	m.nextRun()
	m.sites[0].status = 0
	assert.Equal(t, result.Waived, m.resultOnA().Status, "an outage ends no waiver")
	assert.NotContains(t, m.alert("all").Text, "was waived in the workbook")

	m.typeNotes(m.workbook(), m.idOfA, "Until", "2030-01-01")
	m.nextRun()
	assert.Contains(t, m.alert("all").Text, "until 2030-01-01")

	m.sites[0].robotsTxt = healthyFile
	m.nextRun()
	m.sites[0].robotsTxt = openToOneBot
	v := m.nextRun()
	assert.Equal(t, result.Fail, v.Sites[0].Results[0].Status)
	require.Len(t, v.Exceptions, 2)
	for i := range v.Exceptions {
		assert.Equal(t, view.Ended, v.ExceptionState(&v.Exceptions[i]))
	}
}

func TestUntilIsTheLastDay(t *testing.T) {
	// The first run is on 2 January.
	for _, until := range []any{"2027-01-04", "4 January 2027", time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)} {
		m := newMeeting(t)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine", "Until", until)
		assert.Equal(t, result.Waived, m.resultOnA().Status, until)
		assert.Contains(t, m.alert("all").items(), "waiver a")
		assert.Equal(t, result.Waived, m.resultOnA().Status, until)
		assert.Empty(t, m.alert("all").items())
		assert.Equal(t, result.Fail, m.resultOnA().Status, until)
		assert.Contains(t, m.alert("all").Text, "Its waiver ended 2027-01-04")
	}
}

func TestWhyAWaiverIsRefused(t *testing.T) {
	for why, prepare := range map[string]func(*meeting) string{
		"it has no reason": func(m *meeting) string {
			m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive")
			return m.idOfA
		},
		"can be read only one way": func(m *meeting) string {
			m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine", "Until", "03/04/2027")
			return m.idOfA
		},
		`"waivers_from"`: func(m *meeting) string {
			m.config += "waivers_from: [config]"
			m.typeNotes(m.workbook(), m.idOfA, "Review", "Waive", "Notes", "Fine")
			return m.idOfA
		},
		"critical": func(m *meeting) string {
			m.sites[0].robotsTxt = "User-agent: *\nDisallow: /\n"
			id := m.nextRun().Open[0].ID
			m.typeNotes(m.workbook(), id, "Review", "Waive", "Notes", "Fine")
			return id
		},
	} {
		m := newMeeting(t)
		id := prepare(m)
		v := m.nextRun()
		require.Len(t, v.Refusals(), 1, why)
		assert.Equal(t, id, v.Refusals()[0].ID)
		assert.Contains(t, m.stderr.String(), why)
		assert.Contains(t, reporttest.AllText(t, m.workbook()), "Not waived, because")
		assert.Empty(t, v.Waived, why)
	}
}

func TestWaivingDriftApprovesThatVersion(t *testing.T) {
	m := newMeeting(t)
	_, err := pipeline.Approve(t.Context(), m.nextJob())
	require.NoError(t, err)
	driftIn := func(v *view.Report) string {
		for _, f := range v.Open {
			if f.Check == "drift" {
				return f.ID
			}
		}
		return ""
	}
	m.sites[0].robotsTxt += "Disallow: /new\n"
	id := driftIn(m.nextRun())
	m.typeNotes(m.workbook(), id, "Review", "Waive", "Notes", "Meant")
	m.sites[0].robotsTxt += "Disallow: /newer\n"
	require.Equal(t, id, driftIn(m.nextRun()), "nobody has seen this version")

	m.typeNotes(m.workbook(), id, "Review", "Waive")
	v := m.nextRun()
	assert.Empty(t, driftIn(v))
	assert.Empty(t, v.Resolved, "nothing was fixed")

	m.sites[0].robotsTxt = openToOneBot
	assert.NotEmpty(t, driftIn(m.nextRun()), "the old file now differs from the approved one")
}

func TestANoteFollowsAnEditedExpectation(t *testing.T) {
	m := newMeeting(t)
	earlier := m.copyWorkbook(m.workbook(), "earlier.xlsx")
	m.typeNotes(m.workbook(), m.idOfA, "Notes", "Asked the client")
	m.config = strings.Replace(m.config, "/private}", "/private, except: /private/press}", 1)
	r := m.resultOnA()
	assert.NotEqual(t, m.idOfA, r.ID)
	assert.Equal(t, "Asked the client", r.Review.Notes)
	assert.Equal(t, result.Open, r.Trend)
	assert.True(t, r.FirstSeen.Equal(dayOfQuarter(1)))

	m.typeNotes(earlier, m.idOfA, "Assignee", "SEO")
	m.typeNotes(m.workbook(), r.ID, "Review", "To fix")
	assert.Equal(
		t,
		&result.Review{Status: "To fix", Assignee: "SEO", Notes: "Asked the client"},
		m.resultOnA(handIn(earlier)).Review,
	)

	m.config = twoClientConfig
	assert.Equal(t, "SEO", m.resultOnA().Review.Assignee)
}

func TestASecondEditReplacesTheFirst(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.typeNotes(m.workbook(), m.idOfA, "Review", "To fix", "Notes", "Wrong site")
		m.nextRun(mode, m.onlyClient("Acme"))
		m.typeNotes(m.workbook(), m.idOfA, "Review", "Fixed", "Notes", "")
		assert.Equal(t, &result.Review{Status: "Fixed"}, m.resultOnA(mode).Review)

		returned := m.copyWorkbook(m.workbook(), "returned.xlsx")
		m.typeNotes(returned, m.idOfA, "Review", "In progress", "Assignee", "SEO")
		m.nextRun(mode, handIn(returned))
		m.typeNotes(returned, m.idOfA, "Review", "To fix", "Assignee", "")
		assert.Equal(t, &result.Review{Status: "To fix"}, m.resultOnA(mode, handIn(returned)).Review)
	})
}

func TestAnotherCopyUnderTheSameNameClearsNothing(t *testing.T) {
	m := newMeeting(t)
	sent := m.copyWorkbook(m.workbook(), "sent.xlsx")
	m.typeNotes(m.copyWorkbook(sent, "returned.xlsx"), m.idOfA, "Notes", "From SEO")
	returned := handIn(filepath.Join(m.dir, "returned.xlsx"))
	m.nextRun(returned)
	m.typeNotes(m.copyWorkbook(sent, "returned.xlsx"), m.idOfB, "Notes", "From Legal")
	for range 2 {
		v := m.nextRun(returned)
		assert.Equal(t, "From SEO", v.Sites[0].Results[0].Review.Notes)
		assert.Equal(t, "From Legal", v.Sites[1].Results[0].Review.Notes)
	}
}

func TestASaveDuringTheAlertsIsMerged(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		job := m.nextJob(mode)
		job.Print = func(*view.Report) error {
			m.typeNotes(m.workbook(), m.idOfA, "Notes", "Just in time")
			return nil
		}
		_, err := pipeline.Run(t.Context(), job)
		require.NoError(t, err)
		assert.Equal(t, "Just in time", m.resultOnA(mode).Review.Notes)
	})
}

func TestAFormulaWithoutAResultErasesNothing(t *testing.T) {
	m := newMeeting(t)
	m.typeNotes(m.workbook(), m.idOfA, "Notes", "Keep me")
	m.nextRun()
	m.editRow(m.workbook(), m.idOfA, func(book *excelize.File, sheet string, cellUnder func(string) string) {
		require.NoError(t, book.SetCellValue(sheet, cellUnder("Notes"), nil))
		require.NoError(t, book.SetCellFormula(sheet, cellUnder("Notes"), `A1&"x"`))
	})
	assert.Equal(t, "Keep me", m.resultOnA().Review.Notes)
	assert.Contains(t, m.stderr.String(), "formula with no saved result")
}

func TestAFilteredRunHoldsNothingOfOtherClients(t *testing.T) {
	eachMode(t, func(t *testing.T, mode func(*pipeline.Job)) {
		m := newMeeting(t, mode)
		m.config += "waivers: {site: '*', label: {client: Globex}, check: allowed, reason: Globex asked}"
		m.typeNotes(m.workbook(), m.idOfB, "Review", "Waive", "Notes", "Globex pays late")
		m.nextRun(mode)
		m.nextRun(mode, m.onlyClient("Acme"))
		for _, extension := range []string{"xlsx", "html", "json"} {
			text := reporttest.AllText(t, filepath.Join(m.dir, "reports", "report-partial."+extension))
			for _, secret := range []string{"Globex", "b.sites.test", m.idOfB} {
				assert.Zero(t, strings.Count(text, secret), "%s has %s", extension, secret)
			}
		}
		assert.Equal(t, "Globex pays late", m.nextRun(mode).Sites[1].Results[0].Review.Notes)
	})
}

func TestAFolderBelongsToOneConfig(t *testing.T) {
	m := newMeeting(t, func(job *pipeline.Job) { job.Owner = "" })
	m.nextRun()
	for _, other := range []string{"other.yaml", ""} {
		_, err := pipeline.Run(t.Context(), m.nextJob(func(job *pipeline.Job) { job.Owner = other }))
		assert.ErrorContains(t, err, "belong to robotsaudit.yaml; name another folder with --out")
	}

	// The first release named no owner.
	require.NoError(t, os.Remove(filepath.Join(m.dir, "reports", ".robotsaudit-config")))
	m.typeNotes(m.workbook(), m.idOfA, "Notes", "Mine")
	_, err := pipeline.Run(t.Context(), m.nextJob(func(job *pipeline.Job) { job.Owner = "" }))
	assert.ErrorContains(t, err, "--out")
	assert.Equal(t, "Mine", m.resultOnA().Review.Notes)
}
