package view

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// SplitBy returns a client's report for each value of the label. Its Client is that value.
func SplitBy(report *result.Report, label string) []*Report {
	groups, _ := groupBy(report, label)
	// A client whose only row cannot be read must hear of that too.
	for _, notice := range report.Notices {
		for _, value := range notice.Labels[label] {
			if !slices.ContainsFunc(groups, func(g group) bool { return strings.EqualFold(g.value, value) }) {
				groups = append(groups, group{value: value})
			}
		}
	}
	var clients []*Report
	for _, g := range groups {
		// Two values are most likely a mistake in a list, and the site could reach the wrong client.
		sites := slices.DeleteFunc(g.sites, func(site *result.Site) bool { return len(site.LabelValues(label)) > 1 })
		client := clientReport(report, sites, result.Labels{label: {g.value}})
		if len(client.Sites)+len(client.Open) > 0 {
			clients = append(clients, client)
		}
	}
	return clients
}

// ForLabels returns a client's report on the sites that have these labels.
func ForLabels(report *result.Report, labels result.Labels) *Report {
	var sites []*result.Site
	for i := range report.Sites {
		if site := &report.Sites[i]; mayBeShown(site.LabelValues, labels) {
			sites = append(sites, site)
		}
	}
	return clientReport(report, sites, labels)
}

// mayBeShown reports whether a site has each of the labels. One with several owners is shown to
// each. One with two clients is shown to neither, because that is most likely a mistake in a list.
func mayBeShown(valuesOf func(label string) []string, labels result.Labels) bool {
	for name := range labels {
		isWanted := func(value string) bool { return labels.Has(name, value) }
		isOther := func(value string) bool { return !isWanted(value) }
		values := valuesOf(name)
		if !slices.ContainsFunc(values, isWanted) ||
			name == result.ClientLabel && slices.ContainsFunc(values, isOther) {
			return false
		}
	}
	return true
}

// clientReport copies only the fields that a client may see, so a new field stays
// out by default. Of the labels it keeps only those that chose the sites.
func clientReport(report *result.Report, sites []*result.Site, chosenBy result.Labels) *Report {
	share := &result.Report{
		Schema:          report.Schema,
		Started:         report.Started,
		Previous:        report.Previous,
		Provenance:      report.Provenance,
		Title:           report.Title,
		Logo:            report.Logo,
		Clauses:         clientClauses(report.Clauses, sites),
		Period:          report.Period,
		Partial:         report.Partial,
		Notices:         clientNotices(report.Notices, chosenBy),
		ResolvedNotices: clientNotices(report.ResolvedNotices, chosenBy),
		NewScope:        clientScope(report.NewScope, chosenBy),
		Crawlers:        report.Crawlers,
		FailOn:          report.FailOn,
		Files:           result.Files{},
	}
	for i := range report.Scope {
		if own := clientScope(&report.Scope[i], chosenBy); own != nil {
			share.Scope = append(share.Scope, *own)
		}
	}
	joined := joiningTimes(share.Scope)
	for _, site := range sites {
		own := clientSite(site, chosenBy)
		own.Timeline = clientEvents(site.Timeline, joined[site.Title()])
		share.Sites = append(share.Sites, own)
		if file, found := report.Files[site.Robots.SHA256]; found {
			share.Files[site.Robots.SHA256] = file
		}
	}

	var names []string
	for _, name := range slices.Sorted(maps.Keys(chosenBy)) {
		names = append(names, chosenBy.Text(name))
	}
	v := summarize(share)
	v.ForClient = true
	v.Client = strings.Join(names, ", ")
	return v
}

func clientSite(site *result.Site, chosenBy result.Labels) result.Site {
	own := result.Site{
		Site:         site.Site,
		Candidate:    site.Candidate,
		Status:       site.Status,
		Robots:       site.Robots,
		Results:      clientResults(site.Results),
		Resolved:     clientResults(site.Resolved),
		Changes:      site.Changes,
		Edit:         site.Edit,
		MostlyClosed: site.MostlyClosed,
		Access:       site.Access,
		AI:           site.AI,
		Traffic:      site.Traffic,
		Patch:        site.Patch,
	}
	own.Robots.Server = "" // it can be the team's own preview server
	if own.Robots.File != "" {
		own.Robots.File = filepath.Base(own.Robots.File)
	}
	var kept result.Labels
	for name, values := range chosenBy {
		siteLabels := result.Labels{name: site.LabelValues(name)}
		for _, value := range values {
			if siteLabels.Has(name, value) {
				kept.Add(name, value)
			}
		}
	}
	own.SetLabels(kept)
	return own
}

func clientResults(results []result.Result) []result.Result {
	isRemark := func(r result.Result) bool { return r.IsRemark() }
	results = slices.DeleteFunc(slices.Clone(results), isRemark)
	for i := range results {
		r := &results[i]
		r.Message = words.ForClient(r.Message)
		r.Fix = words.ForClient(r.Fix)
		r.Review = nil
		r.URLs = clientURLs(r.URLs)
		if r.Waiver != nil {
			r.Waiver = new(*r.Waiver)
			r.Waiver.Grant = result.Grant{ID: r.Waiver.ID, Until: r.Waiver.Until}
		}
		// The client's form of that notice does not name the sites, so the result stands alone.
		if r.Cause == check.OurNetwork.ID {
			r.Cause = ""
			r.Muted = true
		}
	}
	return results
}

func clientURLs(urls []result.FailedURL) []result.FailedURL {
	urls = slices.Clone(urls)
	for i := range urls {
		urls[i].Reason = words.ForClient(urls[i].Reason)
	}
	return urls
}

// joiningTimes returns when each site last became the client's, if that was in the period.
func joiningTimes(scope []result.ScopeChange) map[string]time.Time {
	joined := map[string]time.Time{}
	for _, change := range scope {
		for _, site := range change.Sites {
			if site.Added {
				joined[site.Site] = change.At
			}
		}
	}
	return joined
}

// clientEvents leaves out the findings that are no longer checked, or that had ended
// when the site became the client's. They may be about another client's policy.
func clientEvents(events []result.Event, joined time.Time) []result.Event {
	events = slices.DeleteFunc(slices.Clone(events), func(e result.Event) bool {
		return e.Withdrawn || !e.Ended.IsZero() && !e.Ended.After(joined)
	})
	for i := range events {
		events[i].Message = words.ForClient(events[i].Message)
	}
	return events
}

// clientClauses keeps what is asked of the client's own sites. A clause can name other clients' URLs too.
func clientClauses(clauses []result.Clause, sites []*result.Site) []result.Clause {
	type demandInClause struct{ clause, expectation string }
	isOwn := map[demandInClause]bool{}
	for _, site := range sites {
		for i := range site.Results {
			r := &site.Results[i]
			for _, clause := range r.Clauses() {
				key := demandInClause{clause, r.Expectation}
				isOwn[key] = isOwn[key] || r.Severity > result.Info
			}
		}
	}
	var own []result.Clause
	for _, clause := range clauses {
		isOther := func(d result.Demand) bool { return !isOwn[demandInClause{clause.Name, d.Expectation}] }
		if slices.ContainsFunc(clause.Demands, func(d result.Demand) bool { return !isOther(d) }) {
			clause.Demands = slices.DeleteFunc(slices.Clone(clause.Demands), isOther)
			own = append(own, clause)
		}
	}
	return own
}

// clientNotices keeps what left the client's sites unchecked, without any word on other sites.
// A site that was not audited must not look like a pass.
func clientNotices(notices []result.Result, chosenBy result.Labels) []result.Result {
	var own []result.Result
	for _, notice := range notices {
		switch {
		case notice.Check == check.ListRow.ID && notice.Labels.Match(chosenBy):
			notice.Title = "One of your sites was not audited"
			notice.Message = "One of your sites was not audited, because its row in our list of sites cannot be read."
		case notice.Check == check.OurNetwork.ID && notice.Trend == result.Resolved:
			notice.Message = "The audit reaches its sites again."
		case notice.Check == check.OurNetwork.ID:
			notice.Title = "Your sites may not have been checked"
			notice.Message = "Your sites may not have been checked: nearly all the sites in this audit " +
				"could not be reached, so our own network is the likely cause."
		default:
			continue
		}
		notice.Labels = nil
		own = append(own, notice)
	}
	return clientResults(own)
}

// clientScope keeps only the sites that joined or left the client's own. It returns nil if there is none.
func clientScope(change *result.ScopeChange, chosenBy result.Labels) *result.ScopeChange {
	if change == nil {
		return nil
	}
	isOwn := func(labels result.Labels) bool {
		return mayBeShown(func(name string) []string { return labels[name] }, chosenBy)
	}
	var own []result.SiteChange
	for _, site := range change.Sites {
		was, is := isOwn(site.OldLabels), isOwn(site.Labels)
		switch {
		case was && !is:
			own = append(own, result.SiteChange{Site: site.Site, Removed: true, OpenLevel: site.OpenLevel})
		case is && !was:
			own = append(own, result.SiteChange{Site: site.Site, Added: true})
		}
	}
	return news.ScopeOfSites(change.At, own)
}
