package news

import (
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
)

// Watch says when the history has seen each site's robots.txt.
type Watch struct {
	// Runs are the times of the runs without a filter, oldest first.
	Runs []time.Time
	// Outages has the occurrences of the [BlindingChecks], by the site's key.
	Outages map[string][]Finding
	// Scope has every change of scope, oldest first.
	Scope []result.ScopeChange
}

// BlindingChecks returns the IDs of the checks whose finding means that the site's file was not seen.
func BlindingChecks() []string {
	isOther := func(id string) bool { return !check.IsOutage(id) && id != check.HTMLBody.ID }
	return slices.DeleteFunc(check.IDs(check.Checks()), isOther)
}

// Versions returns a site's versions, each with the time in which it may have come into force.
func (w Watch) Versions(site Site, versions []TimelineVersion) traffic.Versions {
	timed := traffic.Versions{LastSeen: w.lastRunThatSaw(site, w.Runs)}
	for i, version := range versions {
		var notBefore time.Time
		if i > 0 {
			earlierRuns, _ := slices.BinarySearchFunc(w.Runs, version.At, time.Time.Compare)
			notBefore = w.lastRunThatSaw(site, w.Runs[:earlierRuns])
		}
		timed.Add(version.Text, notBefore, version.At)
	}
	return timed
}

// lastRunThatSaw returns the zero time if none of the runs did.
func (w Watch) lastRunThatSaw(site Site, runs []time.Time) time.Time {
	for _, run := range slices.Backward(runs) {
		wasOpen := func(f Finding) bool { return !f.FirstSeen.After(run) && (f.Ended.IsZero() || f.Ended.After(run)) }
		if !slices.ContainsFunc(w.Outages[site.Key], wasOpen) && !w.wasRemoved(site, run) {
			return run
		}
	}
	return time.Time{}
}

// wasRemoved reports whether the site was out of the config at that time.
func (w Watch) wasRemoved(site Site, at time.Time) bool {
	for _, change := range slices.Backward(w.Scope) {
		if change.At.After(at) {
			continue
		}
		for _, changed := range change.Sites {
			if changed.Site == site.PolicyKey || changed.Site == site.Key {
				return changed.Removed
			}
		}
	}
	return false
}

// SitesWithLogs returns the audited sites that have access logs.
func (s Scope) SitesWithLogs() []Site {
	var sites []Site
	for _, site := range s.audited() {
		if site.entry.Logs != nil {
			sites = append(sites, site.stored)
		}
	}
	return sites
}
