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

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

// The script of a university's quarter. Day 0 is 1 January, and the runs go on a little before and after.
const (
	quarterSites, departments = 300, 40
	daysInQuarter             = 90
	newClauseDay              = 40
	dropDay                   = 60
	waiverLastDay             = 45
)

var missedNights = []int{9, 10, 11, 70}

const (
	clauseHome   = "4.1 Home page"
	clausePapers = "4.2 Board papers"
	clauseAI     = "4.3 AI training"
)

func dayOfQuarter(day int) time.Time { return time.Date(2027, 1, 1+day, 12, 0, 0, 0, time.UTC) }

func quarterHost(i int) string { return fmt.Sprintf("u%03d.sites.test", i) }

func departmentOf(i int) string { return fmt.Sprint("Department ", i%departments+1) }

func isSkippedSite(i int) bool { return i >= 297 }

func isListedOn(i, day int) bool {
	isDropped := i%25 == 7 && day >= dropDay
	isAddedLater := i%50 == 3 && day < 20
	return !isSkippedSite(i) && !isDropped && !isAddedLater
}

func isDownOn(i, day int) bool {
	return i%30 == 4 && day >= 30 && day < 33 || i == 15 && day >= 85 || i == 16 && day%7 == 0
}

func isWaivedOn(i, day int) bool { return i%departments == 1 && day <= waiverLastDay || i == 2 }

// quarterFile is a site's real file, with the edits that the script has made by that day.
func quarterFile(original string, i, day int) string {
	fixedOn := i%(daysInQuarter+20) - 30
	hasRelapsed := i%17 == 0 && day >= 75 && day < 80
	if day >= fixedOn && i%departments != 1 && i%25 != 7 && i != 2 && !hasRelapsed {
		original += "\n\nUser-agent: Googlebot\nDisallow: /board-papers\n"
	}
	if i%3 != 0 && day >= newClauseDay+i%30 {
		original += "\n\nUser-agent: GPTBot\nDisallow: /$\n"
	}
	if i == 8 && day >= 50 && day < 52 {
		return "User-agent: *\nDisallow: /\n"
	}
	return original
}

// expectedStates asks the matcher about the one URL of each clause. It shares no code with the evidence.
func expectedStates(original string, i, day int) map[string]result.State {
	file := robots.Parse(quarterFile(original, i, day))
	holds := map[string]bool{
		clauseHome:   file.Allowed("Googlebot", "/"),
		clausePapers: !file.Allowed("Googlebot", "/board-papers"),
	}
	if day >= newClauseDay {
		holds[clauseAI] = !file.Allowed("GPTBot", "/")
	}
	states := map[string]result.State{}
	for clause, isMet := range holds {
		switch {
		case isDownOn(i, day):
			states[clause] = result.StateUnseen
		case isMet:
			states[clause] = result.StatePassed
		case clause == clausePapers && isWaivedOn(i, day):
			states[clause] = result.StateWaived
		default:
			states[clause] = result.StateFailed
		}
	}
	return states
}

func quarterConfig(day int) string {
	yaml := `version: "2027.1"
sites: {from: sites.csv}
skip: {status: Retired}
reports: {group_by: department, title: Web governance}
checks: {home-noindex: off, home-error: off, home-elsewhere: off, assets-blocked: off}
notify: {webhook: HOOKS/all}
waivers_from: [config]
waivers:
- {label: {department: Department 2}, check: blocked, target: /board-papers$, reason: Moving to the new CMS,
   until: 2027-02-15, approver: Head of IT, ticket: WEB-142}
- {site: u002.sites.test, check: blocked, target: /board-papers$, reason: Public by law, approver: Registrar}
expect:
- {allowed: /, agents: Googlebot, name: ` + clauseHome + `}
- {blocked: /board-papers$, agents: Googlebot, name: ` + clausePapers + `}
`
	if day >= newClauseDay {
		yaml = strings.Replace(yaml, "2027.1", "2027.2", 1)
		yaml += "- {blocked: /$, agents: GPTBot, name: " + clauseAI + "}\n"
	}
	return yaml
}

// quarterFiles leaves out web pages, and files that crawlers read in different ways.
func quarterFiles(t *testing.T) []string {
	t.Helper()
	corpus := robotstest.Files(t, "corpus-2025.tar.gz")
	var files []string
	for _, name := range slices.Sorted(maps.Keys(corpus)) {
		file := robots.Parse(corpus[name] + "\n\nUser-agent: Googlebot\nDisallow: /x\n")
		if file.SplitReading() == file && !strings.Contains(corpus[name], "<") && len(corpus[name]) < 20_000 {
			files = append(files, corpus[name])
		}
	}
	return files[:quarterSites]
}

func (a *agency) quarterJob(files []string, day int) pipeline.Job {
	var sites []site
	list := "site,department,status\n"
	for i, original := range files {
		if isSkippedSite(i) {
			list += fmt.Sprintf("http://%s,%s,Retired\n", quarterHost(i), departmentOf(i))
		}
		if !isListedOn(i, day) {
			continue
		}
		list += fmt.Sprintf("http://%s,%s,Live\n", quarterHost(i), departmentOf(i))
		s := site{host: quarterHost(i), robotsTxt: quarterFile(original, i, day)}
		if isDownOn(i, day) {
			s.status = http.StatusServiceUnavailable
		}
		sites = append(sites, s)
	}
	a.write("sites.csv", list)
	return a.jobWith(dayOfQuarter(day), quarterConfig(day), sites)
}

func TestAQuarterOfEvidence(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a full run")
	}
	files := quarterFiles(t)
	a := newAgency(t, time.Now())
	askForQuarter := func(day int) *view.Report {
		job := a.quarterJob(files, day)
		job.LeavesNews = true
		job.Config.Reports.Since = mustParseMoment(t, "2027-01-01")
		job.Config.Reports.Until = mustParseMoment(t, "2027-03-31")
		return a.run(a.withReports(job))
	}

	var warnedOn []int
	var early *view.Report
	for day := -2; day < daysInQuarter+3; day++ {
		if slices.Contains(missedNights, day) {
			continue
		}
		a.run(a.quarterJob(files, day))
		if slices.ContainsFunc(
			a.alert("all").Robotsaudit.Events,
			func(e news.Event) bool { return e.Kind == news.KindWaiver },
		) {
			warnedOn = append(warnedOn, day)
		}
		if day == daysInQuarter {
			early = askForQuarter(day)
		}
	}
	assert.Equal(t, []int{waiverLastDay - 14}, warnedOn)

	v := askForQuarter(daysInQuarter + 200)
	a.keep()
	assert.Equal(t, early.Trail, v.Trail, "a closed quarter is the same whenever it is asked for")
	assert.Equal(t, early.Exceptions, v.Exceptions)
	assert.Equal(t, early.Scope, v.Scope)

	assert.Equal(t, []string{"2027-01-10", "2027-01-11", "2027-01-12", "2027-03-12"}, v.Gaps)
	assert.Equal(t, daysInQuarter-len(missedNights), v.RecordedRuns)
	checkRecords(t, files, v)
	checkRates(t, files, v)
	checkRegister(t, files, v)

	var versions []string
	for _, edition := range v.Editions {
		versions = append(versions, edition.Version+" "+view.Day(edition.Since.UTC()))
	}
	assert.Equal(
		t,
		[]string{"2027.1 2027-01-01", "2027.1 2027-01-21", "2027.2 2027-02-10", "2027.2 2027-03-02"},
		versions,
	)
	assert.Len(t, v.Scope, 3, "sites were added, then a clause, and then sites were dropped")
}

func mustParseMoment(t *testing.T, text string) config.Moment {
	t.Helper()
	moment, err := config.ParseMoment(text)
	require.NoError(t, err)
	return moment
}

func checkRecords(t *testing.T, files []string, v *view.Report) {
	t.Helper()
	type tally struct {
		Runs   map[result.State]int
		States []string
	}
	want := map[string]*tally{}
	for i, original := range files {
		latest := map[string]string{}
		for day := -2; day < daysInQuarter; day++ {
			if !isListedOn(i, day) || slices.Contains(missedNights, day) {
				continue
			}
			for clause, state := range expectedStates(original, i, day) {
				if !strings.HasPrefix(latest[clause], string(state)) {
					latest[clause] = fmt.Sprint(state, " ", dayOfQuarter(day).Unix())
				}
				if day < 0 {
					continue
				}
				key := "http://" + quarterHost(i) + " " + clause
				if want[key] == nil {
					want[key] = &tally{Runs: map[result.State]int{}}
				}
				want[key].Runs[state]++
				want[key].States = slices.Compact(append(want[key].States, latest[clause]))
			}
		}
	}

	require.Len(t, v.Compliance, len(want))
	for _, r := range v.Compliance {
		key := r.Site + " " + r.Clause
		require.Contains(t, want, key)
		assert.Equal(t, countsOf(want[key].Runs), r.StateCounts, key)
		var states []string
		for _, change := range r.States {
			states = append(states, fmt.Sprint(change.State, " ", change.Since.Unix()))
		}
		assert.Equal(t, want[key].States, states, key)
	}
}

func countsOf(byState map[result.State]int) result.StateCounts {
	return result.StateCounts{
		Passed: byState["passed"], Failed: byState["failed"], Waived: byState["waived"], Unseen: byState["unseen"],
	}
}

// expectedCounts counts one day's sites by group, clause and state.
func expectedCounts(files []string, day int) map[[2]string]map[result.State]int {
	counts := map[[2]string]map[result.State]int{}
	for i, original := range files {
		if !isListedOn(i, day) {
			continue
		}
		states := expectedStates(original, i, day)
		all := slices.Collect(maps.Values(states))
		for _, state := range []result.State{"passed", "waived", "unseen", "failed"} {
			if slices.Contains(all, state) {
				states[view.AllClauses] = state
			}
		}
		for clause, state := range states {
			for _, key := range [][2]string{{departmentOf(i), clause}, {view.AllSites, clause}} {
				if counts[key] == nil {
					counts[key] = map[result.State]int{}
				}
				counts[key][state]++
			}
		}
	}
	return counts
}

func checkRates(t *testing.T, files []string, v *view.Report) {
	t.Helper()
	start, end := expectedCounts(files, 0), expectedCounts(files, daysInQuarter-1)
	require.Equal(t, []string{view.AllClauses, clauseHome, clausePapers, clauseAI}, v.Rates.Clauses)
	require.Len(t, v.Rates.Groups, departments)
	for _, group := range append(v.Rates.Groups, v.Rates.Total) {
		for i, rate := range group.Rates {
			key := [2]string{group.Name, v.Rates.Clauses[i]}
			assert.Equal(t, countsOf(start[key]), rate.Start, key)
			assert.Equal(t, countsOf(end[key]), rate.End, key)
		}
	}
	total := v.Rates.Total.Rates[0]
	assert.Equal(t, 12, total.Left)
	assert.Positive(t, total.LeftFailing)

	require.Len(t, v.Standings, daysInQuarter-len(missedNights))
	for _, standing := range v.Standings {
		day := standing.At.UTC().YearDay() - 1
		want := expectedCounts(files, day)[[2]string{view.AllSites, view.AllClauses}]
		assert.Equal(t, countsOf(want), standing.StateCounts, "day %d", day)
		assert.Equal(t, 3, standing.Skipped)
	}
}

func checkRegister(t *testing.T, files []string, v *view.Report) {
	t.Helper()
	require.Len(t, v.Exceptions, 2)
	expired, lasting := &v.Exceptions[0], &v.Exceptions[1]
	assert.Equal(t, view.Expired, v.ExceptionState(expired))
	assert.Equal(t, "Head of IT WEB-142 config 2027-02-16",
		fmt.Sprint(expired.Approver, " ", expired.Ticket, " ", expired.Source, " ", view.Day(expired.Ended)))
	var want, covered []string
	for i, original := range files {
		if i%departments == 1 && expectedStates(original, i, 0)[clausePapers] == result.StateWaived {
			want = append(want, "http://"+quarterHost(i)+" "+clausePapers)
		}
	}
	for _, cover := range expired.Covers {
		covered = append(covered, cover.Site+" "+cover.Clause)
	}
	assert.NotEmpty(t, want)
	assert.Equal(t, want, covered)
	assert.Equal(t, view.InForce, v.ExceptionState(lasting))
	assert.Len(t, lasting.Covers, 1)
}
