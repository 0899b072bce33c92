package news

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Events returns what a person would want to hear since the last run, worst first. lowest is the
// lowest level to tell, and a change counts as a warning. Without a history, every open finding is new.
func Events(report *result.Report, lowest result.Level) []Event {
	var incidents []*incident
	for i := range report.Sites {
		if in := incidentOn(&report.Sites[i], lowest); in != nil {
			incidents = append(incidents, in.withReminderApart()...)
		}
	}
	events := append(runEvents(report, lowest), waiverEvents(report, lowest)...)
	for _, alike := range groupIncidents(incidents) {
		events = append(events, describeIncidents(alike, report.Started))
	}
	sortEvents(events)
	return events
}

// findingNews is the news of one finding.
type findingNews struct {
	*result.Result
	kind  Kind
	level result.Level // whatever any waiver says; for a resolved finding, the worst that was told
	// others are the targets of further findings that have the same cause.
	others []string
	// ids are those of the finding, and of all that it stands for.
	ids []string
}

// isUrgent reports whether the finding is open, and is worse than a warning.
func (u findingNews) isUrgent() bool { return u.kind != KindResolved && u.level < result.LevelWarning }

// subject is the same for the same news of one check, on any site.
func (u findingNews) subject() string { return fmt.Sprint(u.kind, u.level, u.Check, " ", u.Target) }

// updatesOn returns the news of a site's findings, the most important first.
func updatesOn(site *result.Site, lowest result.Level) []findingNews {
	var updates []findingNews
	add := func(r *result.Result, kind Kind, state State) {
		if !r.Muted && state.channelLevel() <= lowest {
			updates = append(updates, findingNews{Result: r, kind: kind, level: state.level(), ids: []string{r.ID}})
		}
	}
	for i := range site.Results {
		r := &site.Results[i]
		switch {
		case !r.IsFinding():
		case r.Trend == result.Worse:
			add(r, KindWorse, stateOf(r))
		case r.Reminder:
			add(r, KindReminder, stateOf(r))
		case r.Trend != result.Open && r.Status != result.Waived:
			add(r, KindNew, stateOf(r))
		}
	}
	for i := range site.Resolved {
		r := &site.Resolved[i]
		add(r, KindResolved, State{Severity: r.Severity, Status: result.Fail, Critical: r.Critical})
	}
	slices.SortStableFunc(updates, byImportance)
	return updates
}

// byImportance never lets the word "Resolved" hide a new error.
func byImportance(a, b findingNews) int {
	return cmp.Or(
		trueFirst(a.isUrgent(), b.isUrgent()),
		cmp.Compare(a.level, b.level),
		trueFirst(a.Check != check.Drift.ID, b.Check != check.Drift.ID),
		trueFirst(a.ClosedTo != "", b.ClosedTo != ""),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// incident is all that happened to one site in one run.
type incident struct {
	site    *result.Site
	updates []findingNews // one for each cause
	// stillOpen are no news. They keep a "Resolved" from being read as "all is well".
	stillOpen []findingNews
	// edit is the same number for the same edit on any site, and zero for none.
	edit int
	// drift is the kind of news of the site's drift finding, if an edit has caused it.
	drift Kind
}

// incidentOn returns nil if the site has no news.
func incidentOn(site *result.Site, lowest result.Level) *incident {
	updates := updatesOn(site, lowest)
	hasChange := site.Edit != nil && lowest >= result.LevelWarning
	if len(updates) == 0 && !hasChange {
		return nil
	}
	in := &incident{site: site}
	indexes := map[string]int{}
	for _, u := range updates {
		if u.Check == check.Drift.ID && site.Edit != nil && u.level == result.LevelWarning {
			in.drift = u.kind
			// The edit tells the same story, but only the finding can say how long it lasted.
			if u.kind != KindResolved || len(updates) > 1 {
				continue
			}
		}
		cause := u.cause()
		index, isRepeated := indexes[cause]
		if !isRepeated {
			indexes[cause] = len(in.updates)
			in.updates = append(in.updates, u)
			continue
		}
		first := &in.updates[index]
		first.ids = append(first.ids, u.ID)
		if u.Target != first.Target && u.Target != "" {
			first.others = append(first.others, u.Target)
		}
	}
	if len(in.updates) > 0 && in.updates[0].kind == KindResolved {
		in.addWhatIsStillOpen(lowest)
	}
	return in
}

// withReminderApart makes two incidents of a reminder and a new error. People skip reminders, and would miss the error.
func (in *incident) withReminderApart() []*incident {
	var reminders, others []findingNews
	for _, u := range in.updates {
		if u.kind == KindReminder {
			reminders = append(reminders, u)
		} else {
			others = append(others, u)
		}
	}
	if reminders == nil || !slices.ContainsFunc(others, findingNews.isUrgent) {
		return []*incident{in}
	}
	unedited := *in.site
	unedited.Edit = nil
	return []*incident{{site: &unedited, updates: reminders}, {site: in.site, updates: others, drift: in.drift}}
}

// addWhatIsStillOpen adds the site's worst error and its drift. A critical error leads the incident.
func (in *incident) addWhatIsStillOpen(lowest result.Level) {
	var urgent, drift []findingNews
	for i := range in.site.Results {
		r := &in.site.Results[i]
		if !r.IsFinding() || r.Muted || r.Status == result.Waived || stateOf(r).channelLevel() > lowest {
			continue
		}
		u := findingNews{Result: r, kind: KindReminder, level: r.Level(), ids: []string{r.ID}}
		isSame := func(told findingNews) bool { return told.Result == r }
		switch {
		case u.isUrgent():
			urgent = append(urgent, u)
		case r.Check == check.Drift.ID && !slices.ContainsFunc(in.updates, isSame):
			drift = append(drift, u)
		}
	}
	if urgent == nil {
		in.stillOpen = drift
		return
	}
	worst := slices.MinFunc(urgent, byImportance)
	if worst.level == result.LevelCritical {
		in.updates = slices.Insert(in.updates, 0, worst)
		return
	}
	in.stillOpen = slices.Insert(drift, 0, worst)
}

// cause is the same for the findings of one site that one sentence explains.
func (u findingNews) cause() string {
	evidence := u.FirstEvidence()
	isBlockedByRule := u.Expectation != "" && strings.HasPrefix(strings.ToLower(evidence.Text), "disallow")
	switch {
	case u.kind == KindResolved:
		return string(u.kind) + cmp.Or(u.ClosedTo, u.Group, u.Message)
	case u.ClosedTo != "" || isBlockedByRule:
		return fmt.Sprint("line ", evidence.Line)
	}
	return cmp.Or(u.Group, u.Message)
}

// minToShare is how many sites must have the same finding for it to be one event. For a change, two are enough.
const minToShare = 4

// groupIncidents returns the incidents that one event can stand for.
func groupIncidents(incidents []*incident) [][]*incident {
	sitesWithEdit := numberEdits(incidents)
	var groups [][]*incident
	indexes := map[string]int{}
	for _, in := range incidents {
		key := in.key(sitesWithEdit[in.edit] >= minToShare)
		if _, found := indexes[key]; !found {
			indexes[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indexes[key]] = append(groups[indexes[key]], in)
	}

	var shared [][]*incident
	for _, group := range groups {
		hasFinding := slices.ContainsFunc(group, func(in *incident) bool { return len(in.updates) > 0 })
		if hasFinding && len(group) < minToShare {
			shared = slices.AppendSeq(shared, slices.Chunk(group, 1))
		} else {
			shared = append(shared, group)
		}
	}
	return shared
}

// numberEdits gives one number to edits that change the same lines, or that have the same
// effects. It returns how many sites have each number.
func numberEdits(incidents []*incident) map[int]int {
	sites := map[int]int{}
	byLines, byEffects := map[string]int{}, map[string]int{}
	for _, in := range incidents {
		edit := in.site.Edit
		if edit == nil {
			continue
		}
		facts := []string{edit.Cause}
		for _, change := range in.site.Changes {
			facts = append(facts, change.Signature)
		}
		effects := result.NewSignature(facts...)
		in.edit = cmp.Or(byLines[edit.Signature], byEffects[effects], len(sites)+1)
		byLines[edit.Signature] = in.edit
		byEffects[effects] = in.edit
		sites[in.edit]++
	}
	return sites
}

// key is the same for incidents that are told as one. They may differ in what matters less.
func (in *incident) key(hasWidespreadEdit bool) string {
	parts := []string{strconv.Itoa(in.edit)}
	for _, u := range in.updates {
		switch {
		case hasWidespreadEdit && u.level < result.LevelWarning:
			parts = append(parts, u.subject())
		case hasWidespreadEdit:
		case u.isUrgent() || u.level == in.updates[0].level:
			// A finding without a signature is like no other.
			parts = append(parts, u.subject()+cmp.Or(u.Signature, u.ID))
		}
	}
	return strings.Join(parts, "\n")
}
