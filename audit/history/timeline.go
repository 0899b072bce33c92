package history

import (
	"database/sql"
	"encoding/hex"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Sites returns the key of every site that the store knows, sorted.
func (s *Store) Sites() ([]string, error) {
	var sites []string
	const query = `SELECT site FROM versions UNION SELECT site FROM findings WHERE site != '' ORDER BY 1`
	err := s.eachRow(query, func(rows *sql.Rows) error {
		var site string
		err := rows.Scan(&site)
		sites = append(sites, site)
		return err
	})
	return sites, s.Explain(err)
}

// Timeline returns the past of the site with this key.
func (s *Store) Timeline(site string) (news.Timeline, error) {
	timeline := news.Timeline{Site: site}
	err := s.eachRow(`
		SELECT site, at, sha256, deflated FROM versions LEFT JOIN files ON files.id = versions.file
		WHERE site = ? ORDER BY versions.id`,
		func(rows *sql.Rows) error {
			version, err := scanVersion(rows)
			timeline.Versions = append(timeline.Versions, version)
			return err
		}, site)
	if err != nil {
		return news.Timeline{}, s.Explain(err)
	}
	err = s.eachRow(
		`SELECT `+findingColumns+` FROM findings WHERE site = ? ORDER BY rowid`,
		func(rows *sql.Rows) error {
			var f news.Finding
			err := scanFinding(rows, &f)
			timeline.Findings = append(timeline.Findings, f)
			return err
		},
		site,
	)
	return timeline, s.Explain(err)
}

func scanVersion(rows *sql.Rows) (news.TimelineVersion, error) {
	var version news.TimelineVersion
	var sum, deflated []byte
	err := rows.Scan(&version.Site, unixTime{&version.At}, &sum, &deflated)
	if err != nil {
		return version, err
	}
	version.Digest = hex.EncodeToString(sum)
	version.Text, err = result.Files{version.Digest: deflated}.Text(version.Digest)
	return version, err
}
