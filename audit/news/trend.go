package news

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func stateOf(r *result.Result) State {
	state := State{
		Severity: r.Severity,
		Status:   r.Status,
		Critical: r.Critical,
		Harm:     r.Harm,
		Involves: strings.Join(r.Involves, "\n"),
	}
	if r.Status == result.Waived {
		state.Waived = true
		state.Status = r.Waiver.Hides
	}
	return state
}

// level is how much the finding matters if no waiver counts.
func (s State) level() result.Level {
	unwaived := result.Result{Severity: s.Severity, Status: s.Status, Critical: s.Critical}
	return unwaived.Level()
}

// channelLevel is the level that decides which channels hear of it. An unknown counts at its severity.
func (s State) channelLevel() result.Level {
	s.Status = result.Fail
	return s.level()
}

// isWorseThan compares two states of one finding. hasSameInput says that the check looked at the very
// same thing. More involved agents or rules then come from a newer catalogue or release, not from the site.
func (s State) isWorseThan(before State, hasSameInput bool) bool {
	nowFails := s.Status == result.Fail && before.Status == result.Unknown
	harmsMore := before.Harm != HarmNotRecorded && (s.Harm > before.Harm || s.Critical && !before.Critical)
	// A milder kind of fault involves other things, and is still no worse.
	involvesMore := !hasSameInput && s.Harm >= before.Harm && len(s.involvesBeyond(before)) > 0
	return nowFails || harmsMore || involvesMore || s.Severity > before.Severity
}

// involvesBeyond returns the agents and rules that the earlier state did not involve.
func (s State) involvesBeyond(before State) []string {
	if s.Involves == before.Involves || s.Involves == "" {
		return nil
	}
	known := map[string]bool{}
	for entry := range strings.SplitSeq(before.Involves, "\n") {
		known[entry] = true
	}
	return slices.DeleteFunc(strings.Split(s.Involves, "\n"), func(entry string) bool { return known[entry] })
}

// judgesFileAlone reports whether the check with this ID looks at nothing but robots.txt, whatever its target.
func judgesFileAlone(id string) bool {
	c := check.ByID(id)
	if c == nil || c.Expectation != nil && c.Expectation.AlsoNeeds != nil {
		return false
	}
	return c.Needs.Has(check.NeedsFile) && c.Needs.FileOnly()
}

// mayBePassing reports whether the result may come from an outage that flapping stands for.
func (run siteRun) mayBePassing(r *result.Result) bool {
	c := check.ByID(r.Check)
	needsAnswer := r.Outage || c != nil && c.Needs.Has(check.NeedsHome|check.NeedsServer)
	return run.isShortFlap && needsAnswer
}

func (c *comparison) startFinding(r *result.Result, run siteRun) {
	r.Trend = result.New
	r.FirstSeen = c.now
	// Networks have passing faults, so the alert for an unreachable site waits for a second run.
	homeGaveNoAnswer := r.Check == check.HomeError.ID && r.Level() == result.LevelUnknown && r.Severity == result.Error
	r.Muted = r.Check == check.RobotsUnreachable.ID || homeGaveNoAnswer || run.mayBePassing(r)

	f := Finding{
		Site:          run.key,
		ID:            r.ID,
		Check:         r.Check,
		Target:        r.Target,
		IsExpectation: r.Expectation != "",
		IsInitial:     run.isFirst,
		FirstSeen:     c.now,
		Peak:          result.LevelPass,
	}
	f.takeOver(r)
	if !r.Muted {
		f.AlertedAt = c.now
	}
	c.update.Findings = append(c.update.Findings, f)
}

// takeOver makes the finding say what the result says.
func (f *Finding) takeOver(r *result.Result) {
	f.State = stateOf(r)
	f.Peak = min(f.Peak, f.channelLevel())
	f.Title = r.Title
	f.Message = r.Message
	f.Signature = r.Signature
	f.Group = r.Group
}

func (c *comparison) continueFinding(f Finding, r *result.Result, run siteRun) {
	r.FirstSeen = f.FirstSeen
	r.Trend = result.Open
	state := stateOf(r)
	// Not seeing a failure in this run changes nothing about it.
	if state.Status == result.Unknown && f.Status == result.Fail {
		r.Severity = max(r.Severity, f.Severity)
		return
	}
	if run.mayBePassing(r) {
		r.Muted = true
		return
	}

	waiverHasEnded := f.Waived && !state.Waived
	switch {
	case f.AlertedAt.IsZero():
		r.Trend = result.New
	case state.isWorseThan(f.State, run.isSameFile && judgesFileAlone(f.Check)):
		r.Trend = result.Worse
		r.NewlyInvolves = state.involvesBeyond(f.State)
		worsening := Worsening{Finding: f.Number, At: c.now, Level: f.shownLevel(), Message: f.Message}
		c.update.Worsenings = append(c.update.Worsenings, worsening)
	case waiverHasEnded:
		r.Trend = result.New
	default:
		r.Reminder = r.Level() == result.LevelCritical && c.isReminderDue(f.AlertedAt)
	}

	isAlerted := r.Trend != result.Open || r.Reminder
	if isAlerted {
		f.AlertedAt = c.now
	}
	if isAlerted || state != f.State || r.Signature != f.Signature {
		f.takeOver(r)
		c.update.Findings = append(c.update.Findings, f)
	}
}

// isReminderDue picks the run that is nearest to a day after the last alert.
// A nightly job does not start at the same second each night.
func (c *comparison) isReminderDue(alertedAt time.Time) bool {
	interval := c.now.Sub(c.past.LastRun)
	return c.now.Sub(alertedAt)+interval/2 >= 24*time.Hour
}

// shownLevel is the level that reports give the finding.
func (s State) shownLevel() result.Level {
	if s.Waived {
		return result.LevelWaived
	}
	return s.level()
}
