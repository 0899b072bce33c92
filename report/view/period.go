package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// What a row of the period is about.
const (
	WhatNew       = "New"
	WhatWorse     = "Worse"
	WhatResolved  = "Resolved"
	WhatWithdrawn = "Withdrawn"
	WhatChanged   = "Changed"
	WhatScope     = "Scope"
)

// CountedWhats are those that a summary counts.
var CountedWhats = []string{WhatNew, WhatWorse, WhatResolved, WhatChanged, WhatScope}

// Happening is one event of the period, and all the sites that had it.
type Happening struct {
	result.Event // as on the first of the sites
	What         string
	Sites        []*result.Site // nil for a change of scope and for a notice
}

// NewHappening returns the row for an event.
func NewHappening(event result.Event, sites ...*result.Site) Happening {
	h := Happening{Event: event, What: WhatNew, Sites: sites}
	switch {
	case event.Kind == result.ChangeEvent:
		h.What = WhatChanged
	case event.Withdrawn:
		h.What = WhatWithdrawn
	case !event.Ended.IsZero():
		h.What = WhatResolved
	case event.Worse:
		h.What = WhatWorse
	}
	return h
}

// Text is the message. It has line numbers only if it is about one site.
func (h Happening) Text() string {
	text := h.Message
	if len(h.Sites) > 1 {
		text = cmp.Or(h.Summary, h.Message)
	}
	if h.Clause != "" {
		text = h.Clause + ": " + text
	}
	if h.Ended.IsZero() {
		return text
	}
	return "For " + words.Duration(h.Ended.Sub(h.At)) + ": " + text
}

// FixedText says what was fixed, where and when.
func (h Happening) FixedText() string {
	text := "Fixed on " + Day(h.Ended)
	if len(h.Sites) > 0 {
		text += ", on " + words.List(SiteNames(h.Sites))
	}
	return text + ". " + h.Fault() + "."
}

// Fault is the title of its finding, marked if that has ended. It is empty for a change.
func (h Happening) Fault() string {
	if h.Ended.IsZero() {
		return h.Title
	}
	return "The problem was: " + cmp.Or(h.Title, strings.TrimSuffix(h.Message, "."))
}

// When gives its time, or its start and its end.
func (h Happening) When() string {
	const layout = "2006-01-02 15:04"
	if h.Ended.IsZero() {
		return h.At.Format(layout)
	}
	return h.At.Format(layout) + " to " + h.Ended.Format(layout)
}

// Heading says what it is and where, as in "New (error) on https://example.com".
func (h Happening) Heading() string {
	title := h.What
	if h.Level != 0 {
		title += " (" + h.Level.String() + ")"
	}
	if len(h.Sites) > 0 {
		title += " on " + words.List(result.Titles(h.Sites))
	}
	return title
}

// rank puts the findings first, by level, whether or not they have ended.
func (h Happening) rank() int {
	switch h.What {
	case WhatScope:
		return int(result.LevelWarning)
	case WhatChanged:
		return int(result.LevelInfo)
	}
	return int(h.Level)
}

// IsHappening reports whether readers are shown the event. What a site's first audit
// found did not happen then, and is among the findings, so it is shown only when it ends.
func IsHappening(event result.Event) bool { return !event.Initial || !event.Ended.IsZero() }

// TimelineOf returns the site's events. A report that was saved without a period has only those since its last run.
func TimelineOf(report *result.Report, site *result.Site) []result.Event {
	if !report.Since.IsZero() {
		return site.Timeline
	}
	var events []result.Event
	for _, change := range site.Changes {
		events = append(events, change.Event(report.Started))
	}
	for _, r := range site.Resolved {
		if !r.IsRemark() {
			events = append(
				events,
				result.Event{Kind: result.FindingEvent, At: r.FirstSeen, Ended: report.Started, Message: r.Message},
			)
		}
	}
	return events
}

// happenings lists the period's events, worst first, and then the latest first.
func happenings(report *result.Report) []Happening {
	type sameness struct {
		at, ended                             int64
		what, check, title, clause, signature string
		level                                 result.Level
	}
	var all []Happening
	indexes := map[sameness]int{}
	for i := range report.Sites {
		site := &report.Sites[i]
		for _, event := range TimelineOf(report, site) {
			if !IsHappening(event) {
				continue
			}
			h := NewHappening(event, site)
			key := sameness{
				at:        event.At.Unix(),
				ended:     event.Ended.Unix(),
				what:      h.What,
				check:     event.Check,
				title:     event.Title,
				clause:    event.Clause,
				signature: event.Signature,
				level:     event.Level,
			}
			index, seen := indexes[key]
			if seen && event.Signature != "" && all[index].Sites[len(all[index].Sites)-1] != site {
				all[index].Sites = append(all[index].Sites, site)
				continue
			}
			indexes[key] = len(all)
			all = append(all, h)
		}
	}
	for _, event := range report.Timeline {
		all = append(all, NewHappening(event))
	}
	for _, change := range report.Scope {
		for line := range strings.SplitSeq(change.Message, "\n") {
			all = append(all, Happening{At: change.At, Message: line, What: WhatScope})
		}
	}
	slices.SortStableFunc(all, func(a, b Happening) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), b.At.Compare(a.At))
	})
	return all
}

// Fixed returns what was resolved in the period, the worst first.
func (v *Report) Fixed() []Happening {
	return slices.DeleteFunc(slices.Clone(v.Happenings), func(h Happening) bool { return h.What != WhatResolved })
}

// PeriodText names the period, as in "from 2027-01-04 to 2027-01-11".
func (v *Report) PeriodText() string {
	if v.Since.IsZero() {
		return "since the last run"
	}
	return "from " + v.Since.Format(time.DateOnly) + " to " + v.Until.Format(time.DateOnly)
}

// WhenText says when the sites were checked, and which period the report looks back on.
func (v *Report) WhenText() string {
	text := "Checked on " + v.Started.Format("2 January 2006 at 15:04 MST") + "."
	if !v.Since.IsZero() {
		text += " The period is " + v.PeriodText() + "."
	}
	return text
}

// NoHappeningsText is what to say if there are none.
func (v *Report) NoHappeningsText() string {
	if !v.HasPreviousRun() {
		return "There is no earlier run to compare with."
	}
	return "Nothing has changed " + v.PeriodText() + "."
}

// CountHappenings returns the number of the period's rows that are about this.
func (v *Report) CountHappenings(what string) int {
	count := 0
	for i := range v.Happenings {
		if v.Happenings[i].What == what {
			count++
		}
	}
	return count
}
