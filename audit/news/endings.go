package news

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// settleAbsent decides what became of the site's open findings that this run does not report.
// It adds to the site's resolved findings, and gives it a result for each one that could not be seen.
func (c *comparison) settleAbsent(absent []Finding, run siteRun, site *result.Site) {
	if len(absent) == 0 {
		return
	}
	results := byID(site.Results)
	accepted := acceptedCauses(site.Results)
	var unseen []result.Result
	for _, f := range absent {
		current := results[f.ID]
		ending := endingOf(f, current, site)
		// If the file is the same, then it is the check or its settings that have changed, and nothing was fixed.
		asksForLess := run.isUpgrade && f.IsExpectation && judgesFileAlone(f.Check)
		if ending == Resolved && run.isSameFile && (needsEditToEnd(f) || asksForLess) {
			ending = Withdrawn
		}
		cause := hiddenBy(f, site, c.past.Open[run.key])
		switch {
		case ending == stillOpen:
		case ending == Withdrawn:
			c.end(f, Withdrawn)
		case cause == "" || current != nil && current.IsFinding():
			c.end(f, Resolved)
			site.Resolved = append(site.Resolved, resolution(f))
		case accepted[cause]: // the user accepts that it cannot be seen
			c.end(f, Withdrawn)
		case f.Waived || f.Severity == result.Info: // it stays open, and need not be shown
		case current != nil:
			*current = stillUnknown(f, cause, current)
		default:
			unseen = append(unseen, stillUnknown(f, cause, nil))
		}
	}
	site.Results = append(site.Results, unseen...)
}

func (c *comparison) end(f Finding, ending Ending) { c.update.endFinding(f, ending, c.now) }

func (u *Update) endFinding(f Finding, ending Ending, now time.Time) {
	f.Ending = ending
	f.Ended = now
	u.Findings = append(u.Findings, f)
}

// endingOf says what became of an open finding that this run does not report. r is the result with its ID, or nil.
func endingOf(f Finding, r *result.Result, site *result.Site) Ending {
	isOutage := !site.Robots.State.Known()
	switch {
	case r != nil && r.Check == check.Blocked.ID && slices.ContainsFunc(site.Results, closesSite):
		return stillOpen // it passes only because the whole site is closed by mistake
	case r != nil && r.Cause == "": // it passes, or only a lesser fault is left
		return Resolved
	case r != nil: // it has a cause now, such as an outage
		return stillOpen
	case check.IsParking(f.Involves) && !isOutage:
		return Resolved
	case slices.Contains(site.NotChecked, f.Check):
		return Withdrawn
	case isOnLogs(f.Check):
		return endingOnLogs(f, site)
	case isOutage && check.IsOutage(f.Check): // one kind of outage has replaced another
		return Withdrawn
	case f.Check == check.Certificate.ID && answeredOverHTTPS(site):
		return Resolved
	case isOutage:
		return stillOpen
	case f.IsExpectation: // it has left the policy
		return Withdrawn
	case site.Robots.State == result.Missing && isAboutLines(f.Check): // it went with the whole file
		return Withdrawn
	}
	return Resolved
}

func isOnLogs(id string) bool {
	c := check.ByID(id)
	return c != nil && c.Needs.Has(check.NeedsLogs)
}

func endingOnLogs(f Finding, site *result.Site) Ending {
	switch {
	case slices.Contains(site.Unseen, f.Check): // the log could not be read, or shows too little
		return stillOpen
	case site.Traffic != nil:
		return Resolved
	}
	return Withdrawn
}

func closesSite(r result.Result) bool { return r.ClosedTo != "" && r.Status == result.Fail }

// isAboutLines reports whether a check finds mistakes in the file. Losing the file does not fix those.
func isAboutLines(id string) bool {
	c := check.ByID(id)
	return c != nil && c.Needs.Has(check.NeedsFile) && c != check.SiteBlocked && c != check.HTMLBody
}

// answeredOverHTTPS reports whether the site's certificate was seen, as it is in a refusal too.
func answeredOverHTTPS(site *result.Site) bool {
	return site.Robots.HTTPStatus != 0 && strings.HasPrefix(site.Robots.URL, "https:")
}

// AsResult returns what the history has of the finding's last result.
func (f Finding) AsResult() *result.Result {
	return &result.Result{
		ID:        f.ID,
		Check:     f.Check,
		Target:    f.Target,
		Status:    f.Status,
		Severity:  f.Severity,
		Title:     f.Title,
		ClosedTo:  f.ClosedTo,
		Names:     f.names(),
		Message:   f.Message,
		Signature: f.Signature,
		Group:     f.Group,
		FirstSeen: f.FirstSeen,
	}
}

func (f Finding) names() []string {
	if f.Clause == "" {
		return nil
	}
	return []string{f.Clause}
}

// resolution returns the result that says what had been wrong. It has the worst level that was told.
func resolution(f Finding) result.Result {
	r := *f.AsResult()
	r.Status = result.Pass
	r.Critical = f.Peak == result.LevelCritical
	r.Message = "The problem was: " + f.Message
	r.Trend = result.Resolved
	r.Muted = !f.wasTold()
	if c := check.ByID(f.Check); c != nil && c.WhenResolved != "" {
		r.Message = c.WhenResolved
	}
	if f.Peak <= result.LevelError {
		r.Severity = result.Error
	}
	return r
}
