package news

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// maxBacklog limits the events that are kept for a recipient that stays down.
const maxBacklog = 100_000

// WithBacklog returns this run's events and those that a recipient has missed, worst first. So that nobody
// acts on what is over, a missed event is brought up to date with the report, or gives way to a later one.
func WithBacklog(missed, events []Event, report *result.Report) []Event {
	all := slices.Clone(events)
	sites := sitesByTitle(report)
	for _, e := range missed {
		all = append(all, asLate(e, sites, report.Partial))
	}
	slices.SortStableFunc(all, func(a, b Event) int { return b.At.Compare(a.At) })

	type subject struct{ sites, check, target string }
	hasLater := map[subject]bool{}
	var current []Event
	for _, e := range all {
		s := subject{sites: strings.Join(e.Sites, " "), check: e.Check, target: e.Target}
		isOutdated := hasLater[s] && (e.Over || e.Kind == KindReminder || e.Kind == KindResolved)
		// An event with details is about more than its own finding.
		if !isOutdated || len(e.Details) > 0 {
			current = append(current, e)
		}
		hasLater[s] = true
	}
	sortEvents(current)
	return current[:min(len(current), maxBacklog)]
}

func sitesByTitle(report *result.Report) map[string]*result.Site {
	sites := make(map[string]*result.Site, len(report.Sites))
	for i := range report.Sites {
		sites[report.Sites[i].Title()] = &report.Sites[i]
	}
	return sites
}

// asLate returns a missed event without the sites on which its findings have ended. If that is all of them, it is over.
func asLate(e Event, sites map[string]*result.Site, isPartial bool) Event {
	e.Late = true
	if e.Kind == KindResolved || len(e.IDs) == 0 || len(e.Sites) == 0 {
		return e
	}
	isTold := make(map[string]bool, len(e.IDs))
	for _, id := range e.IDs {
		isTold[id] = true
	}
	isOpen := func(r result.Result) bool { return isTold[r.ID] && r.Status != result.Pass }
	hasEnded := func(title string) bool {
		site := sites[title]
		if site == nil {
			return !isPartial
		}
		return site.Robots.State.Known() && !slices.ContainsFunc(site.Results, isOpen)
	}
	if open := slices.DeleteFunc(slices.Clone(e.Sites), hasEnded); len(open) > 0 {
		e.Sites = open
	} else {
		e.Over = true
	}
	return e
}
