package history

import (
	"database/sql"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/evidence"
)

// Register returns the waivers that were in force at some time since the given one.
func (s *Store) Register(since time.Time) (evidence.Register, error) {
	var register evidence.Register
	entries := map[int64]*evidence.Entry{}
	const query = `SELECT id, terms, scope, since, ended FROM waivers WHERE ended IS NULL OR ended >= ? ORDER BY id`
	err := s.eachRow(query, func(rows *sql.Rows) error {
		e := &evidence.Entry{}
		err := rows.Scan(&e.Number, jsonColumn{&e.Grant}, &e.Scope, unixTime{&e.Since}, unixTime{&e.Ended})
		register = append(register, e)
		entries[e.Number] = e
		return err
	}, since.Unix())
	if err != nil {
		return nil, s.Explain(err)
	}
	return register, s.Explain(s.loadCovers(entries, since))
}

// loadCovers looks a little further back, so that a finding which returns gets no second warning.
func (s *Store) loadCovers(entries map[int64]*evidence.Entry, since time.Time) error {
	const query = `SELECT waiver, id, site, name, finding, title, clause, since, ended, warned, check_id, labels
		FROM covers WHERE ended IS NULL OR ended >= ? ORDER BY id`
	earliest := since.AddDate(0, 0, -evidence.WarningDays).Unix()
	return s.eachRow(query, func(rows *sql.Rows) error {
		var waiver int64
		c := &evidence.Cover{}
		err := rows.Scan(&waiver, &c.Number, &c.Key, &c.Site, &c.ID, &c.Title, &c.Clause,
			unixTime{&c.Since}, unixTime{&c.Ended}, &c.IsWarned, &c.Check, &c.Labels)
		if entry := entries[waiver]; entry != nil {
			entry.Covers = append(entry.Covers, c)
		}
		return err
	}, earliest)
}

// SaveRegister stores the entries and covers that have changed.
func (s *Store) SaveRegister(register evidence.Register) error {
	for _, entry := range register {
		if err := s.saveEntry(entry); err != nil {
			return s.Explain(err)
		}
	}
	return nil
}

func (s *Store) saveEntry(e *evidence.Entry) (err error) {
	number := e.Number
	if e.IsChanged {
		const query = `REPLACE INTO waivers VALUES (nullif(?, 0), ?, ?, ?, ?)`
		number, err = s.insert(query, e.Number, jsonColumn{e.Grant}, e.Scope, unixTime{&e.Since}, unixTime{&e.Ended})
		if err != nil {
			return err
		}
	}
	for _, c := range e.Covers {
		if !c.IsChanged {
			continue
		}
		err := s.exec(
			`REPLACE INTO covers VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			c.Number,
			number,
			c.Key,
			c.Site,
			c.ID,
			c.Title,
			c.Clause,
			unixTime{&c.Since},
			unixTime{&c.Ended},
			c.IsWarned,
			c.Check,
			c.Labels,
		)
		if err != nil {
			return err
		}
	}
	return nil
}
