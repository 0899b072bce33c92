package history

import (
	"database/sql"
	"encoding/hex"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// fileIDs returns the ID of each stored file, by its digest.
func (s *Store) fileIDs() (map[string]int64, error) {
	ids := map[string]int64{}
	err := s.eachRow(`SELECT id, sha256 FROM files`, func(rows *sql.Rows) error {
		var id int64
		var sum []byte
		err := rows.Scan(&id, &sum)
		ids[hex.EncodeToString(sum)] = id
		return err
	})
	return ids, err
}

// lastVersions returns the digest of each site's last good fetch. It loads
// the files only of the report's sites that have another file now.
func (s *Store) lastVersions(report *result.Report) (map[string]string, result.Files, error) {
	digests := map[string]string{}
	fileIDs := map[string]int64{}
	err := s.eachRow(`
		SELECT site, coalesce(file, 0), sha256 FROM versions LEFT JOIN files ON files.id = versions.file
		WHERE versions.id IN (SELECT max(id) FROM versions GROUP BY site)`,
		func(rows *sql.Rows) error {
			var site string
			var id int64
			var sum []byte
			err := rows.Scan(&site, &id, &sum)
			digests[site] = hex.EncodeToString(sum)
			fileIDs[digests[site]] = id
			return err
		})
	if err != nil {
		return nil, nil, err
	}

	replaced := result.Files{}
	for i := range report.Sites {
		site := &report.Sites[i]
		last := digests[site.HistoryKey()]
		hasOtherFile := site.Robots.State.Known() && site.Robots.SHA256 != last
		if !hasOtherFile || last == "" || replaced[last] != nil {
			continue
		}
		err := s.eachRow(`SELECT deflated FROM files WHERE id = ?`, func(rows *sql.Rows) error {
			var deflated []byte
			err := rows.Scan(&deflated)
			replaced[last] = deflated
			return err
		}, fileIDs[last])
		if err != nil {
			return nil, nil, err
		}
	}
	return digests, replaced, nil
}

func (s *Store) recordVersions(update news.Update) error {
	if len(update.Versions) == 0 {
		return nil
	}
	ids, err := s.fileIDs()
	if err != nil {
		return err
	}
	for _, version := range update.Versions {
		id, isStored := ids[version.Digest]
		if !isStored && !version.IsMissing() {
			id, err = s.insertFile(version.Digest, update.Files[version.Digest])
			if err != nil {
				return err
			}
			ids[version.Digest] = id
		}
		err := s.exec(
			`INSERT INTO versions (site, at, file) VALUES (?, ?, nullif(?, 0))`,
			version.Site,
			version.At.Unix(),
			id,
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) insertFile(digest string, deflated []byte) (int64, error) {
	sum, err := hex.DecodeString(digest)
	if err != nil {
		return 0, err
	}
	return s.insert(`INSERT INTO files (sha256, deflated) VALUES (?, ?)`, sum, deflated)
}
