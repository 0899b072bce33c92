// Package result is the outcome of an audit, as plain data. Its JSON form is report.json.
//
// A Report survives a round trip through JSON. A field that an earlier release did
// not write means its zero value. No stage of a run changes the report that it is given.
package result

import (
	"cmp"
	"slices"
	"time"
)

// Schema is the version of the JSON form. Fields may be added within a version.
const Schema = 1

// Report is the result of one audit.
type Report struct {
	Schema     int        `json:"schema"`
	Started    time.Time  `json:"started"`
	Previous   time.Time  `json:"previous_run,omitzero"`
	Provenance Provenance `json:"provenance,omitzero"`
	// Title and Logo are the team's own, if it has any.
	Title string `json:"title,omitempty"`
	Logo  *Logo  `json:"logo,omitempty"`
	// Clauses describe what the sites must meet.
	Clauses []Clause `json:"clauses,omitempty"`
	// Skipped counts the sites that the config's "skip" leaves out.
	Skipped int `json:"skipped"`
	// Period is what the timelines and Scope cover. It is zero without a history.
	Period
	Trail
	// Exceptions is the register of the period's waivers.
	Exceptions []Exception `json:"waivers,omitempty"`
	Partial    bool        `json:"partial,omitempty"` // a filter left sites out
	Sites      []Site      `json:"sites"`             // in the policy's order
	// Notices are findings about the run, not about one site.
	Notices []Result `json:"notices,omitempty"`
	// ResolvedNotices are those that have ended since the last run.
	ResolvedNotices []Result `json:"resolved_notices,omitempty"`
	// Timeline has the period's events of the notices.
	Timeline []Event `json:"timeline,omitempty"`
	// Scope has the period's changes to what is audited, oldest first. NewScope is the one since the last run, if any.
	Scope    []ScopeChange `json:"scope,omitempty"`
	NewScope *ScopeChange  `json:"new_scope,omitempty"`
	// Crawlers names the entries of each site's Access.
	Crawlers []string `json:"crawlers"`
	// Runs are the recent runs of the whole portfolio, oldest first.
	Runs []Tally `json:"runs,omitempty"`
	// FailOn is the lowest severity that decides between go and no-go. Zero means Error.
	FailOn Severity `json:"fail_on,omitzero"`
	// Files holds each distinct robots.txt that was judged.
	Files Files `json:"files,omitempty"`
}

// SitesWithNotices returns the sites, after a placeholder site whose results are the notices.
func (r *Report) SitesWithNotices() []*Site {
	sites := make([]*Site, 0, 1+len(r.Sites))
	sites = append(sites, &Site{Site: "(this run)", Results: r.Notices, Resolved: r.ResolvedNotices})
	for i := range r.Sites {
		sites = append(sites, &r.Sites[i])
	}
	return sites
}

// SiteKeys returns the history's keys of the sites.
func (r *Report) SiteKeys() map[string]bool {
	keys := make(map[string]bool, len(r.Sites))
	for i := range r.Sites {
		keys[r.Sites[i].HistoryKey()] = true
	}
	return keys
}

// Edited returns a copy of the report in which edit has changed each result that isWanted picks.
// It may change that site's other results too. The sites' statuses follow.
func (r *Report) Edited(isWanted func(*Result) bool, edit func(*Site, *Result)) *Report {
	edited := *r
	edited.Sites = slices.Clone(r.Sites)
	sites := edited.SitesWithNotices()
	for _, site := range sites {
		isCopied := false
		for i := range site.Results {
			if !isWanted(&site.Results[i]) {
				continue
			}
			if !isCopied {
				site.Results = slices.Clone(site.Results)
				isCopied = true
			}
			edit(site, &site.Results[i])
		}
		if isCopied && !site.IsPlaceholder() {
			site.Status = StatusOf(site.Results)
		}
	}
	edited.Notices = sites[0].Results
	return &edited
}

// Gates reports whether the result is severe enough to decide between go and no-go.
func (r *Report) Gates(result *Result) bool {
	return result.Severity >= cmp.Or(r.FailOn, Error)
}

// Verdict is Fail if a result that gates the run failed, else Unknown if one is unknown, else Pass.
func (r *Report) Verdict() Status {
	verdict := Pass
	for _, site := range r.SitesWithNotices() {
		for i := range site.Results {
			result := &site.Results[i]
			if !r.Gates(result) {
				continue
			}
			if result.Status == Fail {
				return Fail
			}
			if result.Status == Unknown {
				verdict = Unknown
			}
		}
	}
	return verdict
}

// Finding is a result and its site.
type Finding struct {
	*Result
	Site *Site
}

// Findings returns the open findings and the waived ones. The open ones are in order of rank, with remarks last.
func (r *Report) Findings() (open, waived []Finding) {
	for _, site := range r.SitesWithNotices() {
		for i := range site.Results {
			finding := Finding{Result: &site.Results[i], Site: site}
			switch {
			case !finding.IsFinding():
			case finding.Status == Waived:
				waived = append(waived, finding)
			default:
				open = append(open, finding)
			}
		}
	}
	slices.SortStableFunc(open, func(a, b Finding) int { return cmp.Compare(a.Rank(), b.Rank()) })
	return open, waived
}

// ResolvedFindings returns the findings that this run resolved.
func (r *Report) ResolvedFindings() []Finding {
	var resolved []Finding
	for _, site := range r.SitesWithNotices() {
		for j := range site.Resolved {
			resolved = append(resolved, Finding{Result: &site.Resolved[j], Site: site})
		}
	}
	return resolved
}

// Tally counts the report's sites by status.
func (r *Report) Tally() Tally {
	tally := Tally{At: r.Started}
	for i := range r.Sites {
		tally.Add(r.Sites[i].Status)
	}
	return tally
}
