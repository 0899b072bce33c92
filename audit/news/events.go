package news

import (
	"cmp"
	"slices"
	"strings"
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
	KindReminder = Kind("reminder")
	KindScope    = Kind("scope")
	KindWaiver   = Kind("waiver")
	KindResolved = Kind(result.Resolved)
	KindChanged  = Kind("changed")
)

// Event is one item of an alert: all that happened in one run to a site, or alike to several. Its
// fields are those of the part that matters most. Webhooks receive its JSON form, and the history stores it.
type Event struct {
	At       time.Time         `json:"at"`
	Kind     Kind              `json:"kind"`
	Level    result.Level      `json:"level,omitzero"`
	Critical bool              `json:"critical,omitempty"` // its level is then "error"
	Waived   bool              `json:"waived,omitempty"`
	Check    string            `json:"check,omitempty"`
	Target   string            `json:"target,omitempty"`
	Clause   string            `json:"clause,omitempty"`
	Sites    []string          `json:"sites"`
	Message  string            `json:"message"` // as on the first site
	Evidence []result.Evidence `json:"evidence,omitempty"`
	// IDs are those of the findings that the message is about.
	IDs []string `json:"ids,omitempty"`
	// FirstSeen is when a finding that is resolved, or that this is a reminder of, began.
	FirstSeen time.Time `json:"first_seen,omitzero"`
	// Clients and Owners are the sites' labels of those names.
	Clients []string `json:"clients,omitempty"`
	Owners  []string `json:"owners,omitempty"`
	// Late is set if an earlier run could not deliver it.
	Late bool `json:"late,omitempty"`
	// Over is set on a late event whose finding is no longer open.
	Over bool `json:"over,omitempty"`
	// Details are a few lines on what else happened.
	Details []string `json:"details,omitempty"`
}

// Headline returns the event's first line.
func (e Event) Headline() string {
	if len(e.Sites) == 0 {
		return e.heading() + ": " + e.Message
	}
	return e.heading() + ": " + e.where() + ": " + e.Message
}

// String returns the event with its details, which are indented.
func (e Event) String() string {
	return strings.Join(append([]string{e.Headline()}, e.Details...), "\n  ")
}

func (e Event) heading() string {
	heading := words.Capital(string(e.Kind))
	switch {
	case e.Over:
		return "Over now (was " + e.shownLevel().String() + ")"
	case e.Kind == KindScope:
		return "Scope changed"
	case e.Kind == KindWaiver:
		return "Waiver ends soon"
	case e.Kind == KindResolved && !e.FirstSeen.IsZero():
		return "Resolved after " + words.Duration(e.At.Sub(e.FirstSeen))
	case e.Kind == KindReminder:
		heading = "Still open after " + words.Duration(e.At.Sub(e.FirstSeen))
	case e.Level == 0:
		return heading
	}
	if e.Waived {
		return heading + " (" + e.shownLevel().String() + ", waived)"
	}
	return heading + " (" + e.shownLevel().String() + ")"
}

func (e Event) shownLevel() result.Level {
	if e.Critical {
		return result.LevelCritical
	}
	return e.Level
}

func (e Event) where() string {
	names := make([]string, len(e.Sites))
	for i, site := range e.Sites {
		names[i] = ShortName(site)
	}
	where := listSites(names)
	// Many clients would push the sites out of sight.
	const maxNamed = 3
	switch clients := len(e.Clients); {
	case clients > maxNamed:
		where = words.Count(clients, "client") + ", " + where
	case clients > 0:
		where = words.List(e.Clients) + ", " + where
	}
	if len(e.Owners) > 0 {
		where += " (" + words.Plural(len(e.Owners), "owner", "owners") + ": " + words.List(e.Owners) + ")"
	}
	return where
}

// rank is lowest for the event that matters most.
func (e Event) rank() int {
	afterFindings := 2 * int(result.LevelPass)
	if e.Over {
		return afterFindings + 3
	}
	switch e.Kind {
	case KindReminder:
		return 2*int(e.shownLevel()) + 1
	case KindScope, KindWaiver:
		return afterFindings
	case KindResolved:
		return afterFindings + 1
	case KindChanged:
		return afterFindings + 2
	default:
		return 2 * int(e.shownLevel())
	}
}

func sortEvents(events []Event) {
	slices.SortStableFunc(events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), b.At.Compare(a.At), cmp.Compare(len(b.Sites), len(a.Sites)))
	})
}

// ShortName returns a site's title as people say it, without "https://".
func ShortName(title string) string { return strings.TrimPrefix(title, "https://") }

// listSites names one site, or counts several and names the first few.
func listSites(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return words.Count(len(names), "site") + " (" + words.List(names) + ")"
}

// firstLines returns at most limit lines. If there are more, the last one counts them.
func firstLines(lines []string, limit int, noun string) []string {
	if len(lines) <= limit {
		return lines
	}
	shown := limit - 1
	return append(lines[:shown:shown], "The report has "+words.Count(len(lines)-shown, "more "+noun)+".")
}
