package news

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// An event must be read at a glance. The report has the rest.
const (
	maxDetails       = 3
	maxMessageLength = 500
	maxDetailLength  = 220
)

// runEvents returns an event for each notice, and one for the change of scope.
func runEvents(report *result.Report, lowest result.Level) []Event {
	var events []Event
	for _, u := range updatesOn(report.SitesWithNotices()[0], lowest) {
		events = append(events, u.event(report.Started))
	}
	change := scopeFor(report.NewScope, lowest)
	if change == nil {
		return events
	}
	lines := strings.Split(change.Message, "\n")
	if i := slices.IndexFunc(events, func(e Event) bool { return e.Check == check.SitesDropped.ID }); i >= 0 {
		events[i].Details = firstLines(lines, maxDetails, "change")
	} else {
		scope := Event{At: report.Started, Kind: KindScope, Sites: []string{}, Message: lines[0]}
		scope.Details = firstLines(lines[1:], maxDetails, "change")
		events = append(events, scope)
	}
	return events
}

// scopeFor returns what a channel hears of a change of scope, or nil. The change counts as a
// warning, but whoever has heard of a site's error must hear that the site is no longer watched.
func scopeFor(change *result.ScopeChange, lowest result.Level) *result.ScopeChange {
	if change == nil || lowest >= result.LevelWarning {
		return change
	}
	var failing []result.SiteChange
	for _, site := range change.Sites {
		if site.Removed && site.OpenLevel != 0 && site.OpenLevel <= lowest {
			failing = append(failing, site)
		}
	}
	return ScopeOfSites(change.At, failing)
}

// event returns the event of this finding alone, without its sites.
func (u findingNews) event(at time.Time) Event {
	e := Event{
		At:       at,
		Kind:     u.kind,
		Check:    u.Check,
		Target:   u.Target,
		Clause:   u.Clause(),
		Sites:    []string{},
		IDs:      u.ids,
		Message:  u.text(maxMessageLength),
		Evidence: u.Evidence[:min(len(u.Evidence), 1)],
	}
	if u.kind == KindResolved || u.kind == KindReminder {
		e.FirstSeen = u.FirstSeen
	}
	if u.kind != KindResolved {
		e.Level = max(u.level, result.LevelError)
		e.Critical = u.level == result.LevelCritical
		e.Waived = u.Status == result.Waived
	}
	return e
}

func (u findingNews) text(limit int) string {
	text := words.Clip(u.Message, limit)
	switch {
	case u.ClosedTo != "" && u.kind == KindResolved:
		text = "It was closed to " + u.ClosedTo + "."
	case u.ClosedTo != "":
		text = "Closed to " + u.ClosedTo + "."
	case len(u.others) > 0:
		text += " The same holds for " + words.List(u.others) + "."
	}
	// The message is about the first case, which may be an old one.
	if len(u.NewlyInvolves) > 0 && u.ClosedTo == "" && u.Check != check.Drift.ID && u.Check != check.SameAs.ID {
		text += " Newly involved: " + words.Clip(words.List(u.NewlyInvolves), maxDetailLength/2) + "."
	}
	if u.Names != nil {
		text = u.Clause() + ": " + text
	}
	if u.HasExpiredWaiver() {
		text += " Its waiver ended " + u.Waiver.Until.Format(time.DateOnly) + "."
	}
	return text
}

// sharedUpdate is the same news on some of an event's sites. It is worded as on the first of them.
type sharedUpdate struct {
	findingNews
	sites []string
}

func sharedUpdates(incidents []*incident) []*sharedUpdate {
	var all []*sharedUpdate
	bySubject := map[string]*sharedUpdate{}
	for _, in := range incidents {
		for _, u := range slices.Concat(in.updates, in.stillOpen) {
			subject := u.subject()
			if len(incidents) == 1 {
				subject = string(u.kind) + u.ID // two expectations can differ in their agents alone
			}
			shared := bySubject[subject]
			if shared == nil {
				shared = &sharedUpdate{findingNews: u}
				shared.ids = nil
				bySubject[subject] = shared
				all = append(all, shared)
			}
			shared.ids = append(shared.ids, u.ids...)
			shared.sites = append(shared.sites, ShortName(in.site.Title()))
		}
	}
	return all
}

// describeIncidents returns one event for incidents that are alike. It leads with a
// finding if all the sites have it, and otherwise with the edit that they share.
func describeIncidents(incidents []*incident, at time.Time) Event {
	updates := sharedUpdates(incidents)
	edit := newEditText(incidents)
	var e Event
	if len(updates) > 0 && (edit == nil || len(updates[0].sites) >= len(incidents)) {
		lead := updates[0].findingNews
		updates = updates[1:]
		e = lead.event(at)
		e.Message += causeAfter(lead, edit)
		edit.leaveOutWhatIsToldBy(lead)
	} else {
		e = edit.takeEvent(at)
	}

	// What is open matters more than what else is resolved, and there is room for only a few lines.
	slices.SortStableFunc(updates, func(a, b *sharedUpdate) int {
		return trueFirst(a.kind != KindResolved, b.kind != KindResolved)
	})
	var details []string
	for _, u := range updates {
		details = append(details, u.detail(len(incidents)))
	}
	changes := edit.detail()
	e.Details = append(firstLines(details, maxDetails-len(changes), "finding"), changes...)
	sites := make([]*result.Site, len(incidents))
	for i, in := range incidents {
		sites[i] = in.site
	}
	e.Sites = result.Titles(sites)
	e.setLabels(sites)
	return e
}

func (e *Event) setLabels(sites []*result.Site) {
	e.Clients = distinctValues(sites, result.ClientLabel)
	e.Owners = distinctValues(sites, result.OwnerLabel)
}

func distinctValues(sites []*result.Site, label string) []string {
	var values []string
	for _, site := range sites {
		values = append(values, site.LabelValues(label)...)
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return slices.CompactFunc(values, strings.EqualFold)
}

// causeAfter returns the sentence that follows the leading finding, with a space before it. The edit may be nil.
func causeAfter(lead findingNews, edit *editText) string {
	var clauses []string
	if edit != nil {
		clauses = append(clauses, edit.cause)
	}
	if evidence := lead.FirstEvidence(); lead.ClosedTo != "" && evidence.Line > 0 {
		format := "line %d is %s"
		if edit == nil {
			format = "Line %d of robots.txt is %s"
		}
		clauses = append(clauses, fmt.Sprintf(format, evidence.Line, words.Quote(evidence.Text)))
	}
	if len(clauses) == 0 {
		return ""
	}
	return " " + strings.Join(clauses, "; ") + "."
}

func (u *sharedUpdate) detail(allSites int) string {
	heading := "Also " + string(u.kind)
	if u.kind == KindReminder {
		heading = "Still open"
	}
	if u.kind != KindResolved {
		heading += " (" + u.level.String() + ")"
	}
	if len(u.sites) < allSites {
		heading += " on " + listSites(u.sites)
	}
	return heading + ": " + u.text(maxDetailLength)
}

// editText is what is still to be told of an edit. Its methods do nothing on nil.
type editText struct {
	cause    string
	effects  []result.Change
	isShared bool
	// example names the site that the effects are from, if they are not the same on all.
	example string
	// leavesBaseline is set if the edit makes each of the sites differ from its baseline.
	leavesBaseline bool
}

// newEditText returns nil if the sites were not edited. One edit can have other effects in other files, so
// it takes those of a site that has the most usual first effect.
func newEditText(incidents []*incident) *editText {
	usual := incidents[0].site
	if usual.Edit == nil {
		return nil
	}
	t := &editText{isShared: len(incidents) > 1, leavesBaseline: true}
	isUndone := true
	counts := map[string]int{}
	for _, in := range incidents {
		edit := in.site.Edit
		counts[edit.Effects[0].Signature]++
		if counts[edit.Effects[0].Signature] > counts[usual.Edit.Effects[0].Signature] {
			usual = in.site
		}
		t.leavesBaseline = t.leavesBaseline && (in.drift == KindNew || in.drift == KindWorse)
		// Beside an error, "as approved" would make the error look accepted.
		isUndone = isUndone && in.drift == KindResolved && !slices.ContainsFunc(in.updates, findingNews.isUrgent)
	}
	if isUndone {
		t.cause = "robots.txt is as approved again"
		return t
	}
	t.cause = usual.Edit.Cause
	t.effects = slices.Clone(usual.Edit.Effects)
	isSame := func(a, b result.Change) bool { return a.Signature == b.Signature }
	hasOtherEffects := func(in *incident) bool { return !slices.EqualFunc(in.site.Edit.Effects, t.effects, isSame) }
	if slices.ContainsFunc(incidents, hasOtherEffects) {
		t.example = ShortName(usual.Title())
	}
	return t
}

func (t *editText) wording(c result.Change) string {
	if t.isShared {
		return words.Clip(c.Summary, maxDetailLength)
	}
	return words.Clip(c.Message, maxDetailLength)
}

// takeEvent returns an event that leads with the cause and its first effect, and takes that off the list.
func (t *editText) takeEvent(at time.Time) Event {
	e := Event{At: at, Kind: KindChanged}
	var sentences []string
	if t.cause != result.PlainEdit {
		sentences = append(sentences, t.cause+".")
	}
	if len(t.effects) > 0 {
		first := t.effects[0]
		t.effects = t.effects[1:]
		sentences = append(sentences, t.wording(first))
		e.Evidence = []result.Evidence{{Agents: first.Agents, URL: first.URL, Line: first.Line}}
	}
	if t.leavesBaseline {
		sentences = append(sentences, "That differs from the approved version.")
	}
	e.Message = strings.Join(sentences, " ")
	return e
}

func (t *editText) leaveOutWhatIsToldBy(lead findingNews) {
	if t == nil {
		return
	}
	t.effects = slices.DeleteFunc(t.effects, func(c result.Change) bool {
		isSameLine := c.EditedLine > 0 && c.EditedLine == lead.FirstEvidence().Line
		isWholeSite := lead.ClosedTo != "" && c.URL == "/"
		return isSameLine || isWholeSite || lead.Check == check.Drift.ID
	})
}

// detail returns one line for the remaining effects, or none.
func (t *editText) detail() []string {
	const shown = 2
	if t == nil || len(t.effects) == 0 {
		return nil
	}
	var sentences []string
	for _, effect := range t.effects {
		sentences = append(sentences, t.wording(effect))
	}
	heading := "Also changed"
	if t.example != "" {
		heading += ", for example on " + t.example
	}
	return []string{heading + ": " + strings.Join(firstLines(sentences, shown+1, "change"), " ")}
}
