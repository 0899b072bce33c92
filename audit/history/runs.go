package history

import (
	"database/sql"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Past returns what earlier runs have left, with the events since the period began.
// It reads nothing older that has ended, so a long history does not slow a run.
func (s *Store) Past(period result.Period) (news.Past, error) {
	past := news.Past{Period: period, Files: result.Files{}}
	steps := []func(*news.Past) error{
		s.loadRuns,
		s.loadSites,
		s.loadApprovedFiles,
		s.loadScope,
		s.loadOpenFindings,
		s.loadEndedFindings,
		s.loadWorsenings,
		s.loadWaivers,
		s.loadEdits,
	}
	for _, load := range steps {
		if err := load(&past); err != nil {
			return news.Past{}, s.Explain(err)
		}
	}
	return past, nil
}

// Record stores what a command adds to the past.
func (s *Store) Record(update news.Update) error {
	steps := []func(news.Update) error{
		s.recordRun,
		s.recordSites,
		s.recordScope,
		s.recordVersions,
		s.recordFindings,
		s.recordWorsenings,
		s.recordWaivers,
	}
	for _, record := range steps {
		if err := record(update); err != nil {
			return s.Explain(err)
		}
	}
	return nil
}

func (s *Store) loadRuns(past *news.Past) error {
	err := s.eachRow(`SELECT at FROM runs ORDER BY rowid DESC LIMIT 1`, func(rows *sql.Rows) error {
		return rows.Scan(unixTime{&past.LastRun})
	})
	if err != nil {
		return err
	}
	const query = `SELECT at, fail, unknown, warn, pass, waived FROM runs
		WHERE NOT partial ORDER BY rowid DESC LIMIT ?`
	err = s.eachRow(query, func(rows *sql.Rows) error {
		var run result.Tally
		err := rows.Scan(unixTime{&run.At}, &run.Fail, &run.Unknown, &run.Warn, &run.Pass, &run.Waived)
		past.Runs = append(past.Runs, run)
		return err
	}, news.RecentRuns)
	slices.Reverse(past.Runs)
	return err
}

func (s *Store) recordRun(update news.Update) error {
	run := update.Run
	if run == nil {
		return nil
	}
	return s.exec(`INSERT INTO runs (at, partial, fail, unknown, warn, pass, waived) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		run.At.Unix(), update.Partial, run.Fail, run.Unknown, run.Warn, run.Pass, run.Waived)
}
