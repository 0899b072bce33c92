package history

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Timeline is all that is remembered of one site, oldest first.
type Timeline struct {
	Site     string
	Versions []Version
	Findings []Finding
}

// Version is a robots.txt, from when it was first fetched.
type Version struct {
	At      time.Time
	Missing bool // the site had none
	Text    string
	Changes []audit.Change // since the version before
}

// Finding is one spell of a finding.
type Finding struct {
	Check, Target, Severity, Message string
	FirstSeen, Ended                 time.Time
	Ending                           string // "resolved", "withdrawn", or empty while it is open
}

// Sites returns the key of every site that the store knows.
func (s *Store) Sites() ([]string, error) {
	var sites []string
	var site string
	s.each(`SELECT site FROM versions UNION SELECT site FROM findings WHERE site != '' ORDER BY 1`, nil, func() { sites = append(sites, site) }, &site)
	return sites, s.Err()
}

// Timeline returns the past of the site with this key.
func (s *Store) Timeline(site string) (Timeline, error) {
	timeline := Timeline{Site: site}
	var (
		at, file, ended int64
		f               Finding
	)
	s.each(`SELECT at, coalesce(file, 0) FROM versions WHERE site = ? ORDER BY id`, []any{site}, func() {
		text, err := s.source(file).Text()
		if err != nil {
			s.err = errDamaged
		}
		version := Version{At: time.Unix(at, 0), Missing: file == noFile, Text: text}
		if n := len(timeline.Versions); n > 0 {
			version.Changes = audit.Compare(robots.Parse(timeline.Versions[n-1].Text), robots.Parse(text))
		}
		timeline.Versions = append(timeline.Versions, version)
	}, &at, &file)
	s.each(`SELECT check_id, target, severity, message, first_seen, coalesce(ended, 0), coalesce(ending, '') FROM findings WHERE site = ? ORDER BY spell`, []any{site}, func() {
		f.FirstSeen, f.Ended = time.Unix(at, 0), time.Unix(ended, 0)
		timeline.Findings = append(timeline.Findings, f)
	}, &f.Check, &f.Target, &f.Severity, &f.Message, &at, &ended, &f.Ending)
	return timeline, s.Err()
}
