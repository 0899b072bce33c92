package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Sites returns every site that a run has audited, sorted. Each has only its keys and the time of its removal.
func (s *Store) Sites() ([]news.Site, error) {
	query := `SELECT key, policy_key, removed FROM sites WHERE first_run IS NOT NULL ORDER BY policy_key`
	if s.format == 1 {
		query = `SELECT site, site, NULL FROM versions
			UNION SELECT site, site, NULL FROM findings WHERE site != '' ORDER BY 1`
	}
	var sites []news.Site
	err := s.eachRow(query, func(rows *sql.Rows) error {
		var site news.Site
		err := rows.Scan(&site.Key, &site.PolicyKey, unixTime{&site.Removed})
		sites = append(sites, site)
		return err
	})
	return sites, s.Explain(err)
}

// Timeline returns the past of one of the [Store.Sites].
func (s *Store) Timeline(site news.Site) (news.Timeline, error) {
	timeline := news.Timeline{Key: site.Key, Site: site.PolicyKey, Removed: site.Removed}
	var err error
	timeline.Versions, err = s.versionsWithText(site.Key)
	if err != nil {
		return news.Timeline{}, s.Explain(err)
	}
	names := "title, clause"
	if s.format == 1 {
		names = "'', ''"
	}
	query := `SELECT ` + findingColumns + `, ` + names + ` FROM findings WHERE site = ? ORDER BY spell`
	err = s.eachRow(query, func(rows *sql.Rows) error {
		var f news.Finding
		err := scanFinding(rows, &f, &f.Title, &f.Clause)
		timeline.Findings = append(timeline.Findings, f)
		return err
	}, site.Key)
	return timeline, s.Explain(err)
}

func (s *Store) versionsWithText(key string) ([]news.TimelineVersion, error) {
	files := result.Files{}
	versions, err := s.versionsOf(key, files)
	if err != nil {
		return nil, err
	}
	var withText []news.TimelineVersion
	for _, version := range versions {
		text, err := files.Text(version.Digest)
		if err != nil {
			return nil, err
		}
		withText = append(withText, news.TimelineVersion{Version: version, Text: text})
	}
	return withText, nil
}
