package audit

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Event is something worth telling a person, on one site or alike on several.
type Event struct {
	At       time.Time       `json:"at"`
	Kind     string          `json:"kind"` // a Trend other than Open, or "changed"
	Level    string          `json:"level,omitempty"`
	Check    string          `json:"check,omitempty"`
	Target   string          `json:"target,omitempty"`
	Sites    []string        `json:"sites"`
	Message  string          `json:"message"` // of a finding, as on the first site
	Evidence []lint.Evidence `json:"evidence,omitempty"`
}

// heading says what kind of event it is, as in "New (error)".
func (e Event) heading() string {
	if e.Level == "" {
		return words.Capital(e.Kind)
	}
	return words.Capital(e.Kind) + " (" + e.Level + ")"
}

// where names the event's sites.
func (e Event) where() string {
	if len(e.Sites) == 1 {
		return e.Sites[0]
	}
	return words.Count(len(e.Sites), "site") + " (" + words.List(e.Sites) + ")"
}

func (e Event) String() string { return e.heading() + " on " + e.where() + ": " + e.Message }

// Changed is the kind of an event about an edit's effect.
const Changed = "changed"

// News returns what a person would want to hear since the last run: findings
// that are new, worse or resolved, and changes. Info is never news. Without a
// history, every open finding is.
func (r *Report) News() []Event {
	open, waived := r.Findings()
	var bad []Finding
	for _, f := range append(open, waived...) {
		if f.Trend == Worse || f.Trend != Open && f.Status != Waived {
			bad = append(bad, f)
		}
	}
	return append(r.tell(bad), r.ChangedOrResolved()...)
}

// ChangedOrResolved returns the part of the news that no open finding shows.
func (r *Report) ChangedOrResolved() (events []Event) {
	var resolved []Finding
	for _, site := range r.Sites {
		for _, result := range site.Resolved {
			resolved = append(resolved, Finding{result, site})
		}
	}
	for _, change := range r.Changes() {
		events = append(events, Event{
			At: r.Started, Kind: Changed, Sites: Titles(change.Sites), Message: change.Text(),
			Evidence: []lint.Evidence{{Agents: change.Agents, URL: change.URL, Line: change.Line}},
		})
	}
	return append(events, r.tell(resolved)...)
}

// tell makes an event of each finding, or one for all where many sites have the same.
func (r *Report) tell(findings []Finding) (events []Event) {
	const many = 4
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Muted || f.Severity < lint.Warning })
	// Line numbers differ from site to site; the agents, rules and wording do not.
	keyOf := func(f Finding) string {
		wording := strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return -1
			}
			return r
		}, strings.ReplaceAll(f.Message, f.Site.Site, ""))
		return strings.Join([]string{string(f.Trend), f.Word(), f.Check, f.Target, wording}, "\n")
	}
	alike, places := map[string]int{}, map[string]int{}
	keys := make([]string, len(findings))
	for i, f := range findings {
		keys[i] = keyOf(f)
		alike[keys[i]]++
	}
	for i, f := range findings {
		key := keys[i]
		if place, told := places[key]; told && alike[key] >= many && f.Site.Key != "" {
			events[place].Sites = append(events[place].Sites, f.Site.Title())
			continue
		}
		event := Event{
			At: r.Started, Kind: string(cmp.Or(f.Trend, New)), Level: strings.ToLower(f.Word()), Check: f.Check, Target: f.Target,
			Sites: []string{f.Site.Title()}, Message: f.Message, Evidence: f.Evidence[:min(len(f.Evidence), 1)],
		}
		if f.Trend == Resolved {
			event.Level = ""
		}
		if f.Waiver != nil && f.Waiver.Expired {
			event.Message += " Its " + f.History() + "."
		}
		places[key], events = len(events), append(events, event)
	}
	return events
}
