package view

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// SplitBy returns a client's report for each value of the label. Its Scope is that value.
func SplitBy(report *result.Report, label string) []*Report {
	groups, _ := groupBy(report, label)
	clients := make([]*Report, len(groups))
	for i, g := range groups {
		clients[i] = clientReport(report, g.sites, result.Labels{label: {g.value}})
	}
	return clients
}

// ForLabels returns a client's report on the sites that have these labels.
func ForLabels(report *result.Report, labels result.Labels) *Report {
	var sites []*result.Site
	for i := range report.Sites {
		if site := &report.Sites[i]; hasOnly(site, labels) {
			sites = append(sites, site)
		}
	}
	return clientReport(report, sites, labels)
}

// hasOnly reports whether the site has each of the labels, and no other value of
// them. A site that also has a second client is in neither client's report.
func hasOnly(site *result.Site, labels result.Labels) bool {
	for name := range labels {
		values := site.LabelValues(name)
		isOther := func(value string) bool { return !labels.Has(name, value) }
		if len(values) == 0 || slices.ContainsFunc(values, isOther) {
			return false
		}
	}
	return true
}

// clientReport copies only the fields that a client may see, so a new field stays
// out by default. Of the labels it keeps only those that chose the sites.
func clientReport(report *result.Report, sites []*result.Site, chosenBy result.Labels) *Report {
	share := &result.Report{
		Schema:   report.Schema,
		Started:  report.Started,
		Previous: report.Previous,
		Partial:  report.Partial,
		Notices:  clientNotices(report.Notices, chosenBy),
		Crawlers: report.Crawlers,
		FailOn:   report.FailOn,
		Files:    result.Files{},
	}
	for _, site := range sites {
		share.Sites = append(share.Sites, clientSite(site, chosenBy))
		if file, found := report.Files[site.Robots.SHA256]; found {
			share.Files[site.Robots.SHA256] = file
		}
	}

	var scope []string
	for _, name := range slices.Sorted(maps.Keys(chosenBy)) {
		scope = append(scope, chosenBy.Text(name))
	}
	v := summarize(share)
	v.ForClient = true
	v.Scope = strings.Join(scope, ", ")
	return v
}

func clientSite(site *result.Site, chosenBy result.Labels) result.Site {
	own := result.Site{
		Site:      site.Site,
		Candidate: site.Candidate,
		Status:    site.Status,
		Robots:    site.Robots,
		Results:   clientResults(site.Results),
		Resolved:  clientResults(site.Resolved),
		Changes:   site.Changes,
		Access:    site.Access,
		Patch:     site.Patch,
	}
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
		r.Fix = check.WithoutCommand(r.Fix)
		if r.Waiver != nil {
			r.Waiver = &result.Waiver{Until: r.Waiver.Until, Expired: r.Waiver.Expired, Hides: r.Waiver.Hides}
		}
		// That notice counts other clients' sites, so it is left out, and the result stands alone.
		if r.Cause == check.OurNetwork.ID {
			r.Cause = ""
			r.Muted = true
		}
	}
	return results
}

// clientNotices keeps only the client's own unread rows. A site that was not audited must not look like a pass.
func clientNotices(notices []result.Result, chosenBy result.Labels) []result.Result {
	var own []result.Result
	for _, notice := range notices {
		if notice.Check != check.ListRow.ID || !notice.Labels.Match(chosenBy) {
			continue
		}
		notice.Labels = nil
		notice.Message = "One of your sites was not audited, because its row in our list of sites cannot be read."
		own = append(own, notice)
	}
	return clientResults(own)
}
