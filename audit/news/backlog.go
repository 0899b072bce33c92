package news

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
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
		all = append(all, asLate(e, report, sites))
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

// OnSitesOf returns the events that are only about the report's sites.
func OnSitesOf(report *result.Report, events []Event) []Event {
	if len(events) == 0 {
		return nil
	}
	sites := sitesByTitle(report)
	isOther := func(title string) bool { return sites[title] == nil }
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return slices.ContainsFunc(e.Sites, isOther) })
}

func sitesByTitle(report *result.Report) map[string]*result.Site {
	sites := make(map[string]*result.Site, len(report.Sites))
	for i := range report.Sites {
		sites[report.Sites[i].Title()] = &report.Sites[i]
	}
	return sites
}

// asLate returns a missed event without the sites on which its findings have ended. If that is all of them, it is over.
func asLate(e Event, report *result.Report, sites map[string]*result.Site) Event {
	e.Late = true
	if e.Kind == KindResolved || len(e.IDs) == 0 {
		return e
	}
	isTold := make(map[string]bool, len(e.IDs))
	for _, id := range e.IDs {
		isTold[id] = true
	}
	// A finding that has begun since then has an event of its own.
	isOpen := func(r result.Result) bool { return isTold[r.ID] && r.Status != result.Pass && !r.FirstSeen.After(e.At) }
	if len(e.Sites) == 0 {
		e.Over = e.Check == check.OurNetwork.ID && !report.Partial && !slices.ContainsFunc(report.Notices, isOpen)
		return e
	}

	// Nothing is known of a site that is not in the report.
	hasEnded := func(title string) bool {
		site := sites[title]
		return site != nil && site.Robots.State.Known() && !slices.ContainsFunc(site.Results, isOpen)
	}
	open := slices.DeleteFunc(slices.Clone(e.Sites), hasEnded)
	switch {
	case len(open) == 0:
		e.Over = true
	case len(open) < len(e.Sites):
		e.Sites = open
		e.setLabels(sitesNamed(open, sites))
	}
	return e
}

// sitesNamed leaves out a title that no site has.
func sitesNamed(titles []string, sites map[string]*result.Site) []*result.Site {
	var named []*result.Site
	for _, title := range titles {
		if site := sites[title]; site != nil {
			named = append(named, site)
		}
	}
	return named
}
