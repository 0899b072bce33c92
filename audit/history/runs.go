package history

import (
	"database/sql"
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Past returns what a report is to be compared with.
func (s *Store) Past(report *result.Report) (news.Past, error) {
	var past news.Past
	var err error
	past.Open, err = s.openFindings()
	if err != nil {
		return news.Past{}, s.Explain(err)
	}
	past.Versions, past.Files, err = s.lastVersions(report)
	if err != nil {
		return news.Past{}, s.Explain(err)
	}
	past.LastRun, past.Runs, err = s.recentRuns()
	return past, s.Explain(err)
}

// Record stores what a run adds to the past.
func (s *Store) Record(update news.Update) error {
	if err := s.recordVersions(update); err != nil {
		return s.Explain(err)
	}
	if err := s.recordFindings(update); err != nil {
		return s.Explain(err)
	}
	run := update.Run
	return s.Explain(s.exec(`INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)`,
		run.At.Unix(), update.Partial, run.Fail, run.Unknown, run.Warn, run.Pass, run.Waived))
}

// recentRuns returns the time of the last run, and the last runs of the whole portfolio.
func (s *Store) recentRuns() (last time.Time, whole []result.Tally, err error) {
	err = s.eachRow(`SELECT at FROM runs ORDER BY rowid DESC LIMIT 1`, func(rows *sql.Rows) error {
		return rows.Scan(unixTime{&last})
	})
	if err != nil {
		return time.Time{}, nil, err
	}
	const query = `SELECT at, fail, unknown, warn, pass, waived FROM runs
		WHERE NOT partial ORDER BY rowid DESC LIMIT ?`
	err = s.eachRow(query, func(rows *sql.Rows) error {
		var run result.Tally
		err := rows.Scan(unixTime{&run.At}, &run.Fail, &run.Unknown, &run.Warn, &run.Pass, &run.Waived)
		whole = append(whole, run)
		return err
	}, news.RecentRuns)
	slices.Reverse(whole)
	return last, whole, err
}

// unixTime scans Unix seconds into a time. NULL leaves the time as it is.
type unixTime struct{ *time.Time }

func (t unixTime) Scan(value any) error {
	switch seconds := value.(type) {
	case nil:
	case int64:
		*t.Time = time.Unix(seconds, 0)
	default:
		return errDamaged
	}
	return nil
}
