package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
)

func (s *Store) loadApprovedFiles(past *news.Past) error {
	var digests []string
	for _, site := range past.Sites {
		digests = append(digests, site.Baseline.Digest)
	}
	return s.loadFiles(past.Files, digests)
}

func (s *Store) loadWaivers(past *news.Past) error {
	past.Waivers = map[string][]news.Waiver{}
	const query = `SELECT id, site, finding, accepted, since FROM baseline_waivers WHERE ended IS NULL ORDER BY id`
	return s.eachRow(query, func(rows *sql.Rows) error {
		var w news.Waiver
		err := rows.Scan(&w.Number, &w.Site, &w.ID, jsonColumn{&w.Accepted}, unixTime{&w.Since})
		past.Waivers[w.Site] = append(past.Waivers[w.Site], w)
		return err
	})
}

func (s *Store) recordWaivers(update news.Update) error {
	const query = `REPLACE INTO baseline_waivers VALUES (nullif(?, 0), ?, ?, ?, ?, ?)`
	for _, w := range update.Waivers {
		err := s.exec(query, w.Number, w.Site, w.ID, jsonColumn{w.Accepted}, unixTime{&w.Since}, unixTime{&w.Ended})
		if err != nil {
			return err
		}
	}
	return nil
}
