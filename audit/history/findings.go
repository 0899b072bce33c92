package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
)

// findingColumns are in every format, so a store can be read without upgrading it.
const findingColumns = `rowid, site, id, check_id, target, expectation, severity, status, waived, told,
	marks, message, first_seen, ended, coalesce(ending, '')`

// scanFinding reads findingColumns into f, and any further columns into more.
func scanFinding(rows *sql.Rows, f *news.Finding, more ...any) error {
	var severity string
	targets := []any{
		&f.Number, &f.Site, &f.ID, &f.Check, &f.Target, &f.IsExpectation, &severity, &f.Status, &f.Waived, &f.Alerted,
		&f.Involves, &f.Message, unixTime{&f.FirstSeen}, unixTime{&f.Ended}, &f.Ending,
	}
	if err := rows.Scan(append(targets, more...)...); err != nil {
		return err
	}
	if err := f.Severity.UnmarshalText([]byte(severity)); err != nil {
		return errDamaged
	}
	return nil
}

func (s *Store) openFindings() (map[string][]news.Finding, error) {
	open := map[string][]news.Finding{}
	const query = `SELECT ` + findingColumns + `, signature FROM findings WHERE ended IS NULL ORDER BY rowid`
	err := s.eachRow(query, func(rows *sql.Rows) error {
		var f news.Finding
		err := scanFinding(rows, &f, &f.Signature)
		open[f.Site] = append(open[f.Site], f)
		return err
	})
	return open, err
}

func (s *Store) recordFindings(update news.Update) error {
	for _, f := range update.Started {
		err := s.exec(`
			INSERT INTO findings (
				site, id, check_id, target, expectation, first_seen,
				severity, status, waived, told, marks, message, signature
			) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			f.Site, f.ID, f.Check, f.Target, f.IsExpectation, f.FirstSeen.Unix(),
			f.Severity.String(), string(f.Status), f.Waived, f.Alerted, f.Involves, f.Message, f.Signature)
		if err != nil {
			return err
		}
	}
	for _, f := range update.Changed {
		err := s.exec(`
			UPDATE findings SET severity = ?, status = ?, waived = ?, told = ?, marks = ?, message = ?, signature = ?
			WHERE rowid = ?`,
			f.Severity.String(), string(f.Status), f.Waived, f.Alerted, f.Involves, f.Message, f.Signature, f.Number)
		if err != nil {
			return err
		}
	}
	for _, f := range update.Ended {
		err := s.exec(
			`UPDATE findings SET ended = ?, ending = ? WHERE rowid = ?`,
			f.Ended.Unix(),
			string(f.Ending),
			f.Number,
		)
		if err != nil {
			return err
		}
	}
	return nil
}
