package news

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func stateOf(r *result.Result) State {
	state := State{Severity: r.Severity, Status: r.Status, Alerted: true, Involves: strings.Join(r.Involves, "\n")}
	if r.Status == result.Waived {
		state.Waived = true
		state.Status = r.Waiver.Hides
	}
	return state
}

func (s State) isWorseThan(before State) bool {
	nowFails := s.Status == result.Fail && before.Status == result.Unknown
	return nowFails || s.Severity > before.Severity || s.involvesMoreThan(before)
}

func (s State) involvesMoreThan(before State) bool {
	if s.Involves == before.Involves || s.Involves == "" {
		return false
	}
	known := map[string]bool{}
	for entry := range strings.SplitSeq(before.Involves, "\n") {
		known[entry] = true
	}
	for entry := range strings.SplitSeq(s.Involves, "\n") {
		if !known[entry] {
			return true
		}
	}
	return false
}

func (u *Update) startFinding(siteKey string, r *result.Result, now time.Time) {
	r.Trend = result.New
	r.FirstSeen = now
	// Networks have passing faults, so the alert for an unreachable site waits for a second run.
	homeGaveNoAnswer := r.Check == check.HomeError.ID && r.Level() == result.LevelUnknown && r.Severity == result.Error
	r.Muted = r.Check == check.RobotsUnreachable.ID || homeGaveNoAnswer

	state := stateOf(r)
	state.Alerted = !r.Muted
	u.Started = append(u.Started, Finding{
		Site:          siteKey,
		ID:            r.ID,
		Check:         r.Check,
		Target:        r.Target,
		IsExpectation: r.Expectation != "",
		FirstSeen:     now,
		State:         state,
		Message:       r.Message,
		Signature:     r.Signature,
	})
}

func (u *Update) continueFinding(f Finding, r *result.Result) {
	r.FirstSeen = f.FirstSeen
	r.Trend = result.Open
	state := stateOf(r)
	// Not seeing a failure in this run changes nothing about it.
	if state.Status == result.Unknown && f.Status == result.Fail {
		r.Severity = max(r.Severity, f.Severity)
		return
	}
	waiverHasEnded := f.Waived && !state.Waived
	switch {
	case state.isWorseThan(f.State):
		r.Trend = result.Worse
	case waiverHasEnded || !f.Alerted:
		r.Trend = result.New
	}
	if state != f.State || r.Signature != f.Signature {
		f.State = state
		f.Message = r.Message
		f.Signature = r.Signature
		u.Changed = append(u.Changed, f)
	}
}

func (u *Update) end(f Finding, ending Ending, now time.Time) {
	f.Ending = ending
	f.Ended = now
	u.Ended = append(u.Ended, f)
}

// endingOf says what became of an open finding that this run does not report. r is the result with its ID, or nil.
func endingOf(f Finding, r *result.Result, site *result.Site) Ending {
	isOutage := !site.Robots.State.Known()
	switch {
	case r != nil && r.Status == result.Pass:
		return Resolved
	case r != nil: // it has a cause now, such as an outage
		return stillOpen
	case check.IsParking(f.Involves) && !isOutage:
		return Resolved
	case slices.Contains(site.NotChecked, f.Check):
		return Withdrawn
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

// isAboutLines reports whether a check finds mistakes in the file. Losing the file does not fix those.
func isAboutLines(id string) bool {
	c := check.ByID(id)
	return c != nil && c.Needs.Has(check.NeedsFile) && c != check.SiteBlocked && c != check.HTMLBody
}

// answeredOverHTTPS reports whether the site's certificate was seen, as it is in a refusal too.
func answeredOverHTTPS(site *result.Site) bool {
	return site.Robots.HTTPStatus != 0 && strings.HasPrefix(site.Robots.URL, "https:")
}

// resolution returns the result that says a finding is resolved. pass is the expectation's result, or nil for a check.
func resolution(f Finding, pass *result.Result) result.Result {
	r := result.Result{
		ID:        f.ID,
		Check:     f.Check,
		Target:    f.Target,
		Status:    result.Pass,
		Severity:  f.Severity,
		Trend:     result.Resolved,
		FirstSeen: f.FirstSeen,
		Muted:     !f.Alerted,
	}
	switch {
	case pass != nil:
		r.Message = pass.Message
		r.Signature = pass.Signature
	case check.IsOutage(f.Check):
		r.Message = "The outage is over: the site answers again."
		r.Signature = result.NewSignature("over")
	default:
		r.Message = "No longer so: " + f.Message
		r.Signature = f.Signature
	}
	return r
}
