package history

import (
	"database/sql"
	"encoding/json"

	"github.com/robotsaudit/robotsaudit/audit/evidence"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// LastRunNumber returns the number of the run that was recorded last.
func (s *Store) LastRunNumber() (int64, error) {
	var number int64
	err := s.tx.QueryRow(`SELECT coalesce(max(rowid), 0) FROM runs`).Scan(&number)
	return number, s.Explain(err)
}

// CurrentSnapshots returns the snapshots that have not ended.
func (s *Store) CurrentSnapshots() ([]evidence.Snapshot, error) {
	snapshots, err := s.snapshots(`WHERE end_run IS NULL`)
	return snapshots, s.Explain(err)
}

// Ledger returns the evidence that a period needs. Format 1 has only runs, which are not recorded.
func (s *Store) Ledger(period result.Period) (evidence.Ledger, error) {
	runs, err := s.allRuns()
	if err != nil || s.format == 1 {
		return evidence.Ledger{Runs: runs}, s.Explain(err)
	}
	first, last := evidence.Span(runs, period)
	snapshots, err := s.snapshots(`WHERE (end_run IS NULL OR end_run > ?) AND first_run <= ? ORDER BY id`, first, last)
	return evidence.Ledger{Runs: runs, Snapshots: snapshots}, s.Explain(err)
}

func (s *Store) allRuns() ([]evidence.Run, error) {
	query := `SELECT rowid, at, partial, provenance, sites, clauses, skipped FROM runs ORDER BY rowid`
	if s.format == 1 {
		query = `SELECT rowid, at, partial, 0, 0, 0, 0 FROM runs ORDER BY rowid`
	}
	var runs []evidence.Run
	provenances := map[int64]*result.Provenance{0: nil}
	err := s.eachRow(query, func(rows *sql.Rows) error {
		var run evidence.Run
		var provenance, sites, clauses int64
		err := rows.Scan(&run.Number, unixTime{&run.At}, &run.Partial, &provenance, &sites, &clauses, &run.Skipped)
		if err != nil {
			return err
		}
		run.Sites, err = s.text(sites)
		if err != nil {
			return err
		}
		run.Clauses, err = s.text(clauses)
		if err != nil {
			return err
		}
		if _, known := provenances[provenance]; !known {
			provenances[provenance], err = s.provenance(provenance)
		}
		run.Provenance = provenances[provenance]
		runs = append(runs, run)
		return err
	})
	return runs, err
}

func (s *Store) provenance(id int64) (*result.Provenance, error) {
	text, err := s.text(id)
	if err != nil {
		return nil, err
	}
	var provenance result.Provenance
	return &provenance, jsonColumn{&provenance}.Scan(text)
}

func (s *Store) snapshots(condition string, args ...any) ([]evidence.Snapshot, error) {
	query := `SELECT id, site, first_run, coalesce(end_run, 0), coalesce(name, site), candidate,
		labels, clauses, states, began FROM snapshots ` + condition
	var all []evidence.Snapshot
	err := s.eachRow(query, func(rows *sql.Rows) error {
		var n evidence.Snapshot
		var clauses int64
		err := rows.Scan(&n.Number, &n.Site, &n.FirstRun, &n.EndRun, &n.Name, &n.Candidate,
			&n.Labels, &clauses, &n.States, &n.Began)
		if err != nil {
			return err
		}
		n.Clauses, err = s.text(clauses)
		all = append(all, n)
		return err
	}, args...)
	return all, err
}

// RecordEvidence stores what the run that was recorded last adds to the evidence.
func (s *Store) RecordEvidence(update evidence.Update) error {
	if err := s.describeRun(update.Run); err != nil {
		return s.Explain(err)
	}
	for _, number := range update.Ended {
		if err := s.exec(`UPDATE snapshots SET end_run = ? WHERE id = ?`, update.Run.Number, number); err != nil {
			return s.Explain(err)
		}
	}
	for i := range update.Started {
		if err := s.startSnapshot(&update.Started[i]); err != nil {
			return s.Explain(err)
		}
	}
	return nil
}

func (s *Store) describeRun(run evidence.Run) error {
	encoded, err := json.Marshal(run.Provenance)
	if err != nil {
		return err
	}
	provenance, err := s.storeText(string(encoded))
	if err != nil {
		return err
	}
	sites, err := s.storeText(run.Sites)
	if err != nil {
		return err
	}
	clauses, err := s.storeText(run.Clauses)
	if err != nil {
		return err
	}
	const query = `UPDATE runs SET provenance = ?, sites = ?, clauses = ?, skipped = ? WHERE rowid = ?`
	return s.exec(query, provenance, sites, clauses, run.Skipped, run.Number)
}

func (s *Store) startSnapshot(n *evidence.Snapshot) error {
	clauses, err := s.storeText(n.Clauses)
	if err != nil {
		return err
	}
	const query = `INSERT INTO snapshots (site, first_run, name, candidate, labels, clauses, states, began)
		VALUES (?1, ?2, nullif(?3, ?1), ?4, ?5, ?6, ?7, ?8)`
	return s.exec(query, n.Site, n.FirstRun, n.Name, n.Candidate, n.Labels, clauses, n.States, n.Began)
}
