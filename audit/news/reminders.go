package news

import (
	"fmt"
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// IsReminderDue reports whether it is time to repeat all that is open. A nightly job does not
// start at the same second each night, so a run that is a little early counts.
func (b Backlog) IsReminderDue(interval time.Duration, now time.Time) bool {
	tolerance := min(time.Hour, interval/10)
	return interval > 0 && !now.Before(b.Reminded.Add(interval-tolerance))
}

// WithReminders returns a copy of the report in which every open finding is news, and whether it has any.
func WithReminders(report *result.Report) (reminding *result.Report, hasOpen bool) {
	isOpen := func(r *result.Result) bool { return r.IsFinding() && r.Level() <= result.LevelWarning }
	reminding = report.Edited(isOpen, func(_ *result.Site, r *result.Result) {
		hasOpen = true
		r.Reminder = r.Trend == result.Open
	})
	return reminding, hasOpen
}

// waiverEvents returns one event for each waiver that ends soon.
func waiverEvents(report *result.Report, lowest result.Level) []Event {
	var ids []string
	covered := map[string][]result.Finding{}
	for _, site := range report.SitesWithNotices() {
		for i := range site.Results {
			r := &site.Results[i]
			if r.Waiver == nil || !r.Waiver.EndsSoon || stateOf(r).channelLevel() > lowest {
				continue
			}
			if covered[r.Waiver.ID] == nil {
				ids = append(ids, r.Waiver.ID)
			}
			covered[r.Waiver.ID] = append(covered[r.Waiver.ID], result.Finding{Result: r, Site: site})
		}
	}
	events := make([]Event, len(ids))
	for i, id := range ids {
		events[i] = waiverEvent(covered[id], report.Started)
	}
	return events
}

func waiverEvent(covered []result.Finding, at time.Time) Event {
	var sites []*result.Site
	var titles []string
	level := result.LevelWarning
	for _, f := range covered {
		if !f.Site.IsPlaceholder() {
			sites = append(sites, f.Site)
		}
		if title := withClause(f.Title, f.Result); !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
		level = min(level, stateOf(f.Result).channelLevel())
	}
	sites = slices.Compact(sites)
	waiver := covered[0].Waiver
	e := Event{At: at, Kind: KindWaiver, Level: max(level, result.LevelError), Sites: result.Titles(sites)}
	e.Message = fmt.Sprintf("Its last day is %s. After that, this is open again: %s.",
		waiver.Until.Format(time.DateOnly), words.Clip(words.List(titles), maxMessageLength))
	// A client's report has no reasons.
	if waiver.Reason != "" {
		e.Details = []string{"The reason was " + describeGrant(waiver.Grant) + "."}
	}
	e.setLabels(sites)
	return e
}

// withClause adds the name of the result's clause to a text about it.
func withClause(text string, r *result.Result) string {
	if r.Names == nil {
		return text
	}
	return text + " (" + r.Clause() + ")"
}
