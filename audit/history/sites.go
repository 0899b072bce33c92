package history

import (
	"database/sql"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const siteColumns = `key, policy_key, local_file, first_run, removed, listed_as, labels, expectations,
	has_version, digest, outages, baseline_at, baseline_digest,
	training, training_since, search, search_since, assistants, assistants_since`

// fieldsOf returns the fields for siteColumns. They serve to read a row and to write one.
func fieldsOf(site *news.Site) []any {
	fields := []any{
		&site.Key, &site.PolicyKey, &site.LocalFile, unixTime{&site.FirstRun}, unixTime{&site.Removed},
		&site.Listing.PolicyKey, &site.Listing.Labels, &site.Listing.Expectations,
		&site.HasVersion, &site.Digest, &site.Outages, unixTime{&site.Baseline.At}, &site.Baseline.Digest,
	}
	for i := range site.Postures {
		fields = append(fields, &site.Postures[i].Signature, unixTime{&site.Postures[i].Since})
	}
	return fields
}

func (s *Store) loadSites(past *news.Past) error {
	past.Sites = map[string]news.Site{}
	return s.eachRow(`SELECT `+siteColumns+` FROM sites`, func(rows *sql.Rows) error {
		var site news.Site
		err := rows.Scan(fieldsOf(&site)...)
		past.Sites[site.Key] = site
		return err
	})
}

func (s *Store) recordSites(update news.Update) error {
	const query = `REPLACE INTO sites (` + siteColumns + `)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	for _, site := range update.Sites {
		if err := s.exec(query, fieldsOf(&site)...); err != nil {
			return err
		}
		// A file may be approved before any run has stored it as a version.
		if _, err := s.storeFile(site.Baseline.Digest, update.Files); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) loadScope(past *news.Past) error {
	err := s.eachRow(`SELECT terms FROM settings`, func(rows *sql.Rows) error { return rows.Scan(&past.Settings) })
	if err != nil {
		return err
	}
	past.Scope, err = s.scopeChanges(past.Period.Since)
	return err
}

func (s *Store) scopeChanges(since time.Time) ([]result.ScopeChange, error) {
	var changes []result.ScopeChange
	err := s.eachRow(`SELECT change FROM scope_changes WHERE at >= ? ORDER BY at, rowid`, func(rows *sql.Rows) error {
		var change result.ScopeChange
		err := rows.Scan(jsonColumn{&change})
		changes = append(changes, change)
		return err
	}, since.Unix())
	return changes, err
}

func (s *Store) recordScope(update news.Update) error {
	if update.Settings != nil {
		if err := s.exec(`REPLACE INTO settings VALUES (1, ?)`, *update.Settings); err != nil {
			return err
		}
	}
	if update.Scope == nil {
		return nil
	}
	return s.exec(`INSERT INTO scope_changes VALUES (?, ?)`, update.Scope.At.Unix(), jsonColumn{update.Scope})
}
