package history

import (
	"database/sql"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// loadEdits reads the versions that have an effect, or for which that is not known yet.
func (s *Store) loadEdits(past *news.Past) error {
	const query = `
		SELECT id, site, at, coalesce(edit, 'null'),
			iif(edit IS NULL, coalesce((SELECT lower(hex(sha256)) FROM files WHERE id = file), ''), ''),
			iif(edit IS NULL, (
				SELECT lower(hex(sha256)) FROM versions AS earlier LEFT JOIN files ON files.id = earlier.file
				WHERE earlier.site = versions.site AND earlier.id < versions.id ORDER BY earlier.id DESC LIMIT 1
			), NULL)
		FROM versions WHERE at >= ? AND edit IS NOT 'null' ORDER BY at, id`
	return s.eachRow(query, func(rows *sql.Rows) error {
		var v news.Version
		err := rows.Scan(&v.Number, &v.Site, unixTime{&v.At}, jsonColumn{&v.Edit}, &v.Digest, &v.Previous)
		past.Edits = append(past.Edits, v)
		return err
	}, past.Period.Since.Unix())
}

// LoadVersions adds all the versions of the sites with these keys to the past.
func (s *Store) LoadVersions(past *news.Past, keys []string) error {
	past.Versions = make(map[string][]news.Version, len(keys))
	for _, key := range keys {
		versions, err := s.versionsOf(key, past.Files)
		if err != nil {
			return s.Explain(err)
		}
		past.Versions[key] = versions
	}
	return nil
}

// versionsOf returns a site's versions, oldest first, and adds their texts to files.
func (s *Store) versionsOf(key string, files result.Files) ([]news.Version, error) {
	const query = `SELECT at, lower(hex(sha256)), deflated FROM versions LEFT JOIN files ON files.id = file
		WHERE site = ? ORDER BY versions.id`
	var versions []news.Version
	err := s.eachRow(query, func(rows *sql.Rows) error {
		v := news.Version{Site: key}
		var deflated []byte
		err := rows.Scan(unixTime{&v.At}, &v.Digest, &deflated)
		files[v.Digest] = deflated
		versions = append(versions, v)
		return err
	}, key)
	return versions, err
}

func (s *Store) recordVersions(update news.Update) error {
	for _, version := range update.Versions {
		if err := s.recordVersion(version, update); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) recordVersion(v news.Version, update news.Update) error {
	if v.Number != 0 {
		return s.exec(`UPDATE versions SET edit = ? WHERE id = ?`, jsonColumn{v.Edit}, v.Number)
	}
	file, err := s.storeFile(v.Digest, update.Files)
	if err != nil {
		return err
	}
	const query = `INSERT INTO versions (site, at, file, edit) VALUES (?, ?, nullif(?, 0), ?)`
	return s.exec(query, v.Site, v.At.Unix(), file, jsonColumn{v.Edit})
}
