package audit

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
)

// Extract returns a report on some of the sites that is fit for outsiders. It
// is built up rather than cut down, so that a new field stays out by default.
// Of the labels it keeps only those that chose the sites.
func (r *Report) Extract(sites []*Site, chosenBy config.Labels) *Report {
	part := &Report{Schema: r.Schema, Started: r.Started, Previous: r.Previous, Partial: r.Partial, Crawlers: r.Crawlers, FailOn: r.FailOn, ForOutsiders: true}
	var scope []string
	for _, name := range slices.Sorted(maps.Keys(chosenBy)) {
		scope = append(scope, chosenBy.Get(name))
	}
	part.Scope = strings.Join(scope, ", ")
	for _, site := range sites {
		own := &Site{
			Site: site.Site, Key: site.Key, Candidate: site.Candidate, Status: site.Status, Robots: site.Robots,
			Results: withoutInternals(site.Results), Resolved: withoutInternals(site.Resolved), Changes: site.Changes, Access: site.Access,
		}
		if own.Robots.File != "" {
			own.Robots.File = filepath.Base(own.Robots.File)
		}
		for name, values := range chosenBy {
			for _, value := range values {
				if site.Labels.Has(name, value) {
					own.Labels.Add(name, value)
				}
			}
		}
		part.Sites = append(part.Sites, own)
	}
	// A site that went unaudited must not look like a pass to its client.
	for _, notice := range r.Notices {
		if notice.Check == listRow.ID && notice.Labels.Match(chosenBy) {
			own := *notice
			own.Labels, own.Message = nil, "One of your sites was not audited, because its row in our list of sites cannot be read."
			part.Notices = append(part.Notices, &own)
		}
	}
	return part
}

func withoutInternals(results []*Result) []*Result {
	cleaned := copies(results)
	for i, result := range results {
		if w := result.Waiver; w != nil {
			cleaned[i].Waiver = &Waiver{Until: w.Until, Expired: w.Expired, Hides: w.Hides}
		}
		// The notice that this was told under counts other people's sites.
		if result.Cause == ourNetwork.ID {
			cleaned[i].Cause, cleaned[i].Muted = "", true
		}
	}
	return cleaned
}

// Only returns the part of the report about sites with these labels, for
// outsiders. A site that also has another value, such as a second client, is in no one's part.
func (r *Report) Only(labels config.Labels) *Report {
	return r.Extract(slices.DeleteFunc(slices.Clone(r.Sites), func(site *Site) bool {
		for name := range labels {
			if slices.ContainsFunc(site.Labels[name], func(value string) bool { return !labels.Has(name, value) }) {
				return true
			}
		}
		return !site.Labels.Match(labels)
	}), labels)
}
