package history

import (
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit"
)

// recentRuns is how many runs a report's trend shows.
const recentRuns = 30

// Record compares the report with the past, writes what it learns into the
// report, and stores the run. Sites that the report lacks are left alone.
func (s *Store) Record(report *audit.Report) error {
	past, open := s.loadVersions(), s.loadOpenFindings()
	var edited []edit
	for _, site := range report.WithRun() {
		if site.Robots.State.Known() {
			if before, changed := s.recordVersion(past, site, report.Started); changed {
				edited = append(edited, edit{site, before})
			}
		}
		if site.Key == "" && report.Partial {
			// A filtered run does not look for every notice, so it ends none.
			open[""] = slices.DeleteFunc(open[""], func(f spell) bool {
				return !slices.ContainsFunc(site.Results, func(r *audit.Result) bool { return r.ID == f.id })
			})
		}
		s.recordFindings(site, open[site.Key], report.Started)
	}
	if s.err == nil && explainEdits(edited) != nil {
		s.err = errDamaged
	}
	s.recordRun(report)
	return s.Err()
}

func (s *Store) recordRun(report *audit.Report) {
	var at int64
	s.each(`SELECT at FROM runs ORDER BY rowid DESC LIMIT 1`, nil, func() { report.Previous = time.Unix(at, 0) }, &at)
	t := report.Tally()
	s.exec(`INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?)`, t.At.Unix(), report.Partial, t.Fail, t.Unknown, t.Warn, t.Pass)
	if !report.Partial {
		s.each(`SELECT at, fail, unknown, warn, pass FROM runs WHERE NOT partial ORDER BY rowid DESC LIMIT ?`, []any{recentRuns}, func() {
			t.At = time.Unix(at, 0)
			report.Runs = append(report.Runs, t)
		}, &at, &t.Fail, &t.Unknown, &t.Warn, &t.Pass)
		slices.Reverse(report.Runs)
	}
}
