package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
)

// findingColumns are in every format, so a store can be read without upgrading it.
const findingColumns = `spell, site, id, check_id, target, expectation, severity, status, waived,
	marks, message, first_seen, ended, coalesce(ending, '')`

// scanFinding reads findingColumns into f, and any further columns into more.
func scanFinding(rows *sql.Rows, f *news.Finding, more ...any) error {
	targets := []any{
		&f.Number, &f.Site, &f.ID, &f.Check, &f.Target, &f.IsExpectation, nameColumn{&f.Severity}, &f.Status, &f.Waived,
		&f.Involves, &f.Message, unixTime{&f.FirstSeen}, unixTime{&f.Ended}, &f.Ending,
	}
	return rows.Scan(append(targets, more...)...)
}

// eachFinding reads the whole of each finding that the end of a query picks.
func (s *Store) eachFinding(condition string, use func(news.Finding), args ...any) error {
	query := `SELECT ` + findingColumns + `, signature, group_key, title, closed_to, clause, waiver,
		initial, critical, harm, extent, peak, alerted_at FROM findings ` + condition
	return s.eachRow(query, func(rows *sql.Rows) error {
		var f news.Finding
		err := scanFinding(
			rows,
			&f,
			&f.Signature,
			&f.Group,
			&f.Title,
			&f.ClosedTo,
			&f.Clause,
			&f.WaiverID,
			&f.IsInitial,
			&f.Critical,
			&f.Harm,
			&f.Extent,
			nameColumn{&f.Peak},
			unixTime{&f.AlertedAt},
		)
		use(f)
		return err
	}, args...)
}

func (s *Store) loadOpenFindings(past *news.Past) error {
	past.Open = map[string][]news.Finding{}
	return s.eachFinding(`WHERE ended IS NULL ORDER BY spell`, func(f news.Finding) {
		past.Open[f.Site] = append(past.Open[f.Site], f)
	})
}

func (s *Store) loadEndedFindings(past *news.Past) error {
	return s.eachFinding(`WHERE ended >= ? ORDER BY ended, spell`, func(f news.Finding) {
		past.Ended = append(past.Ended, f)
	}, past.Period.Since.Unix())
}

func (s *Store) recordFindings(update news.Update) error {
	const query = `
		REPLACE INTO findings (
			spell, site, id, check_id, target, expectation, initial, first_seen, ended, ending, alerted_at, peak,
			severity, status, waived, critical, harm, marks, title, message, signature, group_key, closed_to,
			clause, waiver, extent
		) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	for _, f := range update.Findings {
		err := s.exec(query,
			f.Number, f.Site, f.ID, f.Check, f.Target, f.IsExpectation, f.IsInitial,
			unixTime{&f.FirstSeen}, unixTime{&f.Ended}, string(f.Ending), unixTime{&f.AlertedAt}, f.Peak.String(),
			f.Severity.String(), string(f.Status), f.Waived, f.Critical, f.Harm, f.Involves,
			f.Title, f.Message, f.Signature, f.Group, f.ClosedTo, f.Clause, f.WaiverID, f.Extent)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) loadWorsenings(past *news.Past) error {
	const query = `SELECT spell, at, level, message FROM worsenings WHERE at >= ? ORDER BY at, rowid`
	return s.eachRow(query, func(rows *sql.Rows) error {
		var w news.Worsening
		err := rows.Scan(&w.Finding, unixTime{&w.At}, nameColumn{&w.Level}, &w.Message)
		past.Worsenings = append(past.Worsenings, w)
		return err
	}, past.Period.Since.Unix())
}

func (s *Store) recordWorsenings(update news.Update) error {
	for _, w := range update.Worsenings {
		err := s.exec(`INSERT INTO worsenings VALUES (?, ?, ?, ?)`, w.Finding, w.At.Unix(), w.Level.String(), w.Message)
		if err != nil {
			return err
		}
	}
	return nil
}
