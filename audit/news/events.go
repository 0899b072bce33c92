package news

import (
	"cmp"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Kind is what happened.
type Kind string

// The kinds of event.
const (
	KindNew      = Kind(result.New)
	KindWorse    = Kind(result.Worse)
	KindChanged  = Kind("changed")
	KindResolved = Kind(result.Resolved)
)

// Event is something worth telling a person, on one site or alike on several.
// Webhooks receive its JSON form, and the history stores it.
type Event struct {
	At       time.Time         `json:"at"`
	Kind     Kind              `json:"kind"`
	Level    string            `json:"level,omitempty"`
	Critical bool              `json:"critical,omitempty"` // its level is then "error"
	Check    string            `json:"check,omitempty"`
	Target   string            `json:"target,omitempty"`
	Sites    []string          `json:"sites"`
	Message  string            `json:"message"` // as on the first site
	Evidence []result.Evidence `json:"evidence,omitempty"`
}

// String returns the event as one line of an alert.
func (e Event) String() string {
	heading := words.Capital(string(e.Kind))
	switch {
	case e.Critical:
		heading += " (critical)"
	case e.Level != "":
		heading += " (" + e.Level + ")"
	}
	where := words.List(e.Sites)
	if len(e.Sites) != 1 {
		where = words.Count(len(e.Sites), "site") + " (" + where + ")"
	}
	return heading + " on " + where + ": " + e.Message
}

// Events returns what a person would want to hear since the last run: findings that are
// new, worse or resolved, and changes. Without a history, every open finding is new.
func Events(report *result.Report) []Event {
	open, waived := report.Findings()
	var findings []result.Finding
	for _, f := range open {
		if f.Trend != result.Open {
			findings = append(findings, f)
		}
	}
	for _, f := range waived {
		if f.Trend == result.Worse {
			findings = append(findings, f)
		}
	}
	return append(findingEvents(findings, report.Started), ChangedOrResolved(report)...)
}

// ChangedOrResolved returns the events that no open finding shows.
func ChangedOrResolved(report *result.Report) []Event {
	var events []Event
	for _, change := range SharedChanges(report) {
		events = append(events, Event{
			At:       report.Started,
			Kind:     KindChanged,
			Sites:    result.Titles(change.Sites),
			Message:  change.Text(),
			Evidence: []result.Evidence{{Agents: change.Agents, URL: change.URL, Line: change.Line}},
		})
	}
	return append(events, findingEvents(report.ResolvedFindings(), report.Started)...)
}

// minToShare is how many sites must have the same finding for it to be one event.
const minToShare = 4

// eventKey is the same for findings that one event can stand for.
type eventKey struct {
	trend                    result.Trend
	level                    result.Level
	check, target, signature string
}

func keyOf(f result.Finding) eventKey {
	return eventKey{trend: f.Trend, level: f.Level(), check: f.Check, target: f.Target, signature: f.Signature}
}

// findingEvents makes an event of each finding, or one event of a finding that many sites have. Info is never news.
func findingEvents(findings []result.Finding, at time.Time) []Event {
	var newsworthy []result.Finding
	counts := map[eventKey]int{}
	for _, f := range findings {
		if !f.Muted && f.Severity >= result.Warning {
			newsworthy = append(newsworthy, f)
			counts[keyOf(f)]++
		}
	}
	var events []Event
	sharedIndexes := map[eventKey]int{}
	for _, f := range newsworthy {
		key := keyOf(f)
		if index, found := sharedIndexes[key]; found {
			events[index].Sites = append(events[index].Sites, f.Site.Title())
			continue
		}
		if key.signature != "" && counts[key] >= minToShare {
			sharedIndexes[key] = len(events)
		}
		events = append(events, findingEvent(f, at))
	}
	return events
}

func findingEvent(f result.Finding, at time.Time) Event {
	event := Event{
		At:       at,
		Kind:     Kind(cmp.Or(f.Trend, result.New)),
		Check:    f.Check,
		Target:   f.Target,
		Sites:    []string{f.Site.Title()},
		Message:  f.Message,
		Evidence: f.Evidence[:min(len(f.Evidence), 1)],
	}
	if event.Kind != KindResolved {
		event.Level = max(f.Level(), result.LevelError).String()
		event.Critical = f.Level() == result.LevelCritical
	}
	if f.HasExpiredWaiver() {
		event.Message += " Its waiver ended " + f.Waiver.Until.Format(time.DateOnly) + "."
	}
	return event
}
