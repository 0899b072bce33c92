package result

import "time"

// Edit is a new version of a robots.txt that does something else than the one before it.
type Edit struct {
	// Cause says how the file came to differ, as in "robots.txt was replaced".
	Cause string `json:"cause"`
	// Effects are the changes in brief, the most important first.
	Effects []Change `json:"effects"`
	// Signature is the same for the same edit on any site.
	Signature string `json:"signature"`
}

// PlainEdit is the cause of an edit about which there is no more to say.
const PlainEdit = "robots.txt was edited"

// EventKind is what an event is about.
type EventKind string

// The kinds of event.
const (
	FindingEvent EventKind = "finding"
	ChangeEvent  EventKind = "change"
)

// Event is one entry of a site's timeline: a finding from its start to its end, or a change.
type Event struct {
	Kind    EventKind `json:"kind"`
	At      time.Time `json:"at"`
	Ended   time.Time `json:"ended,omitzero"`
	Message string    `json:"message"`

	// The fields from here to Withdrawn are those of a finding.
	ID     string `json:"id,omitempty"`
	Check  string `json:"check,omitempty"`
	Level  Level  `json:"level,omitzero"`
	Title  string `json:"title,omitempty"`
	Clause string `json:"clause,omitempty"`
	// Worse is set if the finding began earlier, and got worse at this time.
	Worse bool `json:"worse,omitempty"`
	// Initial is set if the site's first audit found it, so that it may be much older.
	Initial bool `json:"initial,omitempty"`
	// Withdrawn is set if it ended because it is no longer checked, and not because it was fixed.
	Withdrawn bool `json:"withdrawn,omitempty"`

	// URL, Line and Summary are those of a change. Line is its EditedLine.
	URL     string `json:"url,omitempty"`
	Line    int    `json:"line,omitempty"`
	Summary string `json:"summary,omitempty"`

	Signature string `json:"signature,omitempty"`
}

// Event returns the change as an entry of a timeline.
func (c Change) Event(at time.Time) Event {
	return Event{
		Kind:      ChangeEvent,
		At:        at,
		Message:   c.Message,
		URL:       c.URL,
		Line:      c.EditedLine,
		Summary:   c.Summary,
		Signature: c.Signature,
	}
}

// ScopeChange is all that one run found to be different in what is audited.
type ScopeChange struct {
	At      time.Time `json:"at"`
	Message string    `json:"message"` // one change on each line
	// Sites are those that were added, removed, or given another client or owner.
	Sites []SiteChange `json:"sites,omitempty"`
}

// SiteChange is a site's place in the audit, before and after a change of scope.
type SiteChange struct {
	Site    string `json:"site"`
	Added   bool   `json:"added,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	// OldLabels is empty for a site that was added, and Labels for one that was removed.
	OldLabels Labels `json:"old_labels,omitempty"`
	Labels    Labels `json:"labels,omitempty"`
	// OpenLevel is that of the worst error which the site had until then, or zero.
	OpenLevel Level `json:"open_level,omitzero"`
}

// Period is the time that a report looks back on.
type Period struct {
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// Has reports whether the time is in the period. Both ends count.
func (p Period) Has(t time.Time) bool { return !t.Before(p.Since) && !t.After(p.Until) }
