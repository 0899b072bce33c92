package news

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

func stateOf(r *result.Result) State {
	state := State{
		Severity: r.Severity,
		Status:   r.Status,
		Critical: r.Critical,
		Harm:     r.Harm,
		Extent:   r.Extent,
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
	nowFails := s.Status == result.Fail && before.Status == result.Unknown && s.Severity >= before.Severity
	harmsMore := before.Harm != HarmNotRecorded && (s.Harm > before.Harm || s.Critical && !before.Critical)
	// A milder kind of fault involves other things, and is still no worse.
	involvesMore := !hasSameInput && s.Harm >= before.Harm && len(s.involvesBeyond(before)) > 0
	extendsFurther := !hasSameInput && before.Extent != 0 && s.Extent > before.Extent
	return nowFails || harmsMore || involvesMore || extendsFurther || s.Severity > before.Severity
}

// isRepairOf reports whether an error has gone, and left only a lesser fault. A
// new severity in the config is no repair.
func (s State) isRepairOf(before State) bool {
	isMilderKind := s.Harm < before.Harm || before.Status == result.Unknown
	return before.Severity == result.Error && s.Severity < result.Error && s.Status == result.Fail && isMilderKind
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

// withUnseenURLs keeps those of the earlier state's URLs that gave no answer in this run.
// They would otherwise be newly involved when they answer again.
func (s State) withUnseenURLs(before State, urls []result.FailedURL) State {
	unseen := map[string]bool{}
	for _, u := range urls {
		if u.Level == result.LevelUnknown {
			unseen[robots.Path(u.URL)] = true
		}
	}
	if len(unseen) == 0 {
		return s
	}
	entries := []string{s.Involves}
	for entry := range strings.SplitSeq(before.Involves, "\n") {
		if unseen[entry] {
			entries = append(entries, entry)
		}
	}
	s.Involves = strings.TrimSpace(strings.Join(entries, "\n"))
	return s
}

// isToldByFlapping reports whether the result may come from a short outage, which flapping stands for.
func (run siteRun) isToldByFlapping(r *result.Result) bool {
	c := check.ByID(r.Check)
	needsAnswer := r.Outage || c != nil && c.Needs.Has(check.NeedsHome|check.NeedsServer)
	return run.isShortFlap && needsAnswer
}

// gotNoAnswer reports whether the site or its home page was unreachable. Networks
// have short faults, so the alert for that waits for a second run.
func gotNoAnswer(r *result.Result) bool {
	isHome := r.Check == check.HomeError.ID && r.Level() == result.LevelUnknown && r.Severity == result.Error
	return isHome || r.Check == check.RobotsUnreachable.ID
}

// toldOutage returns the site's open outage if an alert has told of it, and otherwise nil.
func (c *comparison) toldOutage(siteKey string) *Finding {
	open := c.past.Open[siteKey]
	i := slices.IndexFunc(open, func(f Finding) bool { return check.IsOutage(f.Check) && f.wasTold() && !f.Waived })
	if i < 0 {
		return nil
	}
	return &open[i]
}

func (f Finding) wasTold() bool { return !f.AlertedAt.IsZero() && f.Peak != result.LevelPass }

func (c *comparison) startFinding(r *result.Result, run siteRun) {
	r.Trend = result.New
	r.FirstSeen = c.now
	r.Muted = gotNoAnswer(r) || run.isToldByFlapping(r)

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
	// When one kind of outage replaces another, whoever heard of the first must hear of the second's end.
	if check.IsOutage(r.Check) {
		if earlier := c.toldOutage(run.key); earlier != nil {
			r.Muted = false
			f.Peak = earlier.Peak
		}
	}
	f.copyFrom(r, stateOf(r))
	switch {
	case run.isUpgrade && r.ID == result.NewID(run.key, policy.MinorTrainingIdentity):
		// The release has added this warning to the policy. The site has done nothing new.
		r.Trend = result.Open
		f.AlertedAt = c.now
	case !r.Muted:
		f.markAlerted(r, c.now)
	}
	c.update.Findings = append(c.update.Findings, f)
}

// markAlerted records that the result's alert is no longer held back. A waiver keeps
// it from everyone, unless it is worse.
func (f *Finding) markAlerted(r *result.Result, now time.Time) {
	f.AlertedAt = now
	if r.Status != result.Waived || r.Trend == result.Worse {
		f.Peak = min(f.Peak, stateOf(r).channelLevel())
	}
}

func (f *Finding) copyFrom(r *result.Result, state State) {
	f.State = state
	f.Title = r.Title
	f.ClosedTo = r.ClosedTo
	f.Clause = r.Clause()
	f.WaiverID = waiverIDOf(r)
	f.Message = r.Message
	f.Signature = r.Signature
	f.Group = r.Group
}

func waiverIDOf(r *result.Result) string {
	if r.Waiver == nil {
		return ""
	}
	return r.Waiver.ID
}

func (c *comparison) continueFinding(f Finding, r *result.Result, run siteRun) {
	r.FirstSeen = f.FirstSeen
	r.Trend = result.Open
	state := stateOf(r).withUnseenURLs(f.State, r.URLs)
	// Not seeing a failure in this run changes nothing about it, unless a graver one may now be hidden.
	waitsForSecondRun := gotNoAnswer(r) && run.hasJustGoneDown
	mayHideMore := state.Severity > f.Severity && check.LacksAnswers(r) && !waitsForSecondRun
	if state.Status == result.Unknown && f.Status == result.Fail && !mayHideMore {
		r.Severity = max(r.Severity, f.Severity)
		return
	}
	if run.isToldByFlapping(r) {
		r.Muted = true
		return
	}

	waiverHasEnded := f.Waived && !state.Waived
	switch {
	case f.AlertedAt.IsZero():
		r.Trend = result.New
	case hasNewBadURL(r, state, f.State) || state.isWorseThan(f.State, run.isSameFile && c.asksTheSame(f.ID, f.Check)):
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
		f.markAlerted(r, c.now)
	}
	isRenamed := c.past.moved[f.ID] || r.Clause() != f.Clause || waiverIDOf(r) != f.WaiverID
	if isAlerted || isRenamed || state != f.State || r.Signature != f.Signature {
		f.copyFrom(r, state)
		c.update.Findings = append(c.update.Findings, f)
	}
}

// hasNewBadURL is needed because the harm of a list is its share of bad URLs, which can fall while another URL breaks.
func hasNewBadURL(r *result.Result, state, before State) bool {
	return len(r.URLs) > 0 && state.Harm < before.Harm && state.Severity >= before.Severity &&
		len(state.involvesBeyond(before)) > 0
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
