package history

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/lint"
)

// spell is a finding from when it was first seen until it ended.
type spell struct {
	row               int64
	id, check, target string
	expectation       bool
	firstSeen         int64
	message           string
	condition
}

// condition is the part of a spell whose change is worth a write.
type condition struct {
	severity     lint.Severity
	status       audit.Status
	waived, told bool
	marks        string
}

func conditionOf(r *audit.Result) condition {
	c := condition{severity: r.Severity, status: r.Status, waived: r.Status == audit.Waived, told: true, marks: strings.Join(r.Marks, "\n")}
	if c.waived {
		c.status = r.Waiver.Hides
	}
	return c
}

func (c condition) worseThan(before condition) bool {
	known := map[string]bool{"": true}
	if c.marks != before.marks {
		for mark := range strings.SplitSeq(before.marks, "\n") {
			known[mark] = true
		}
		if slices.ContainsFunc(strings.Split(c.marks, "\n"), func(mark string) bool { return !known[mark] }) {
			return true
		}
	}
	return c.severity > before.severity || c.status == audit.Fail && before.status == audit.Unknown
}

func (s *Store) loadOpenFindings() map[string][]spell {
	open := map[string][]spell{}
	var site, severity string
	var f spell
	s.each(`SELECT site, spell, id, check_id, target, expectation, severity, status, waived, told, message, marks, first_seen FROM findings WHERE ended IS NULL`, nil, func() {
		if f.severity.UnmarshalText([]byte(severity)) != nil {
			s.err = errDamaged
		}
		open[site] = append(open[site], f)
	}, &site, &f.row, &f.id, &f.check, &f.target, &f.expectation, &severity, &f.status, &f.waived, &f.told, &f.message, &f.marks, &f.firstSeen)
	return open
}

func (s *Store) recordFindings(site *audit.Site, open []spell, now time.Time) {
	results := make(map[string]*audit.Result, len(site.Results))
	for _, r := range site.Results {
		results[r.ID] = r
	}
	for _, f := range open {
		if r := results[f.id]; r != nil && r.IsFinding() {
			s.continueSpell(f, r)
		} else if ending := endingOf(f, r, site); ending != "" {
			s.exec(`UPDATE findings SET ended = ?, ending = ? WHERE spell = ?`, now.Unix(), ending, f.row)
			if ending == resolved {
				site.Resolved = append(site.Resolved, resolution(f, r))
			}
		}
	}
	for _, r := range site.Results {
		if r.IsFinding() && r.Trend == "" {
			// Networks have passing faults, so an unreachable site waits for a second run.
			c := conditionOf(r)
			r.Trend, r.Since, r.Muted = audit.New, now, r.Check == audit.UnreachableID
			s.exec(`INSERT INTO findings (site, id, check_id, target, expectation, severity, status, waived, told, message, marks, first_seen) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
				site.Key, r.ID, r.Check, r.Target, r.Expectation != "", c.severity.String(), string(c.status), c.waived, !r.Muted, r.Message, c.marks, now.Unix())
		}
	}
}

func (s *Store) continueSpell(f spell, r *audit.Result) {
	c := conditionOf(r)
	r.Since = time.Unix(f.firstSeen, 0)
	switch {
	case c.status == audit.Unknown && f.status == audit.Fail:
		r.Trend = audit.Open // not seeing a failure tonight changes nothing about it
		return
	case c.worseThan(f.condition):
		r.Trend = audit.Worse
	case !f.told || f.waived && !c.waived:
		r.Trend = audit.New
	default:
		r.Trend = audit.Open
	}
	if c != f.condition {
		s.exec(`UPDATE findings SET severity = ?, status = ?, waived = ?, told = 1, message = ?, marks = ? WHERE spell = ?`,
			c.severity.String(), string(c.status), c.waived, r.Message, c.marks, f.row)
	}
}

// How a spell ends. Only a change on the site resolves it.
const (
	resolved  = "resolved"
	withdrawn = "withdrawn"
)

// endingOf says what became of an open finding that this run does not report,
// given the result with its ID, if any. It is empty if nothing is known.
func endingOf(f spell, r *audit.Result, site *audit.Site) string {
	switch {
	case r != nil && r.Status == audit.Pass:
		return resolved
	case r != nil:
		return ""
	case site.Key == "" || slices.Contains(site.Skipped, f.check):
		return withdrawn
	case !site.Robots.State.Known() && audit.IsOutage(f.check):
		return withdrawn // one kind of outage has given way to another
	case !site.Robots.State.Known():
		return ""
	case f.expectation:
		return withdrawn
	}
	return resolved
}

func resolution(f spell, r *audit.Result) *audit.Result {
	message := "No longer so: " + f.message
	if r != nil {
		message = r.Message
	} else if audit.IsOutage(f.check) {
		message = "The outage is over: the site answers again."
	}
	return &audit.Result{
		ID: f.id, Check: f.check, Target: f.target, Status: audit.Pass, Severity: f.severity, Message: message,
		Trend: audit.Resolved, Since: time.Unix(f.firstSeen, 0), Muted: !f.told,
	}
}
