package history

import (
	"database/sql"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
)

// TimedVersions returns each site's versions, with the times in which they may have been in force.
func (s *Store) TimedVersions(sites []news.Site) ([]traffic.Versions, error) {
	timed, err := s.timedVersions(sites)
	return timed, s.Explain(err)
}

func (s *Store) timedVersions(sites []news.Site) ([]traffic.Versions, error) {
	if len(sites) == 0 {
		return nil, nil
	}
	watch, err := s.watch()
	if err != nil {
		return nil, err
	}
	timed := make([]traffic.Versions, len(sites))
	for i, site := range sites {
		versions, err := s.versionsWithText(site.Key)
		if err != nil {
			return nil, err
		}
		timed[i] = watch.Versions(site, versions)
	}
	return timed, nil
}

func (s *Store) watch() (news.Watch, error) {
	watch := news.Watch{Outages: map[string][]news.Finding{}}
	err := s.eachRow(`SELECT at FROM runs WHERE NOT partial ORDER BY at`, func(rows *sql.Rows) error {
		var at time.Time
		err := rows.Scan(unixTime{&at})
		watch.Runs = append(watch.Runs, at)
		return err
	})
	if err != nil {
		return watch, err
	}
	const query = `SELECT site, first_seen, ended FROM findings WHERE check_id IN (SELECT value FROM json_each(?))`
	err = s.eachRow(query, func(rows *sql.Rows) error {
		var f news.Finding
		err := rows.Scan(&f.Site, unixTime{&f.FirstSeen}, unixTime{&f.Ended})
		watch.Outages[f.Site] = append(watch.Outages[f.Site], f)
		return err
	}, jsonColumn{news.BlindingChecks()})
	if err != nil || s.format == 1 {
		return watch, err
	}
	watch.Scope, err = s.scopeChanges(time.Time{})
	return watch, err
}
