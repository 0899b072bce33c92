// Package view works out what readers see: counts, rankings, matrices and a client's
// share. It does that once, so that the formats agree and decide nothing themselves.
package view

import (
	"cmp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Report is an audit's result, and all that the formats show of it. It must not
// be changed, because several formats read it at the same time.
type Report struct {
	*result.Report
	// Notes are what reviewers have typed, for the workbook to hand back. A client's report has none.
	Notes review.Notes
	// ForClient is set on a report that holds nothing internal, and Client then says whose it is.
	ForClient bool
	Client    string

	// Sections are the sites, after a placeholder site that holds the notices. In these sites, and in
	// every list below, the results of a group are one result. Only the embedded Report has them all.
	Sections []*result.Site
	// Candidates are the sites that are not live.
	Candidates []*result.Site
	// Open has the open findings, worst first. Remarks has those that are only info.
	Open, Waived, Resolved []result.Finding
	Remarks                []result.Finding
	Problems               []Problem
	// Happenings are the events of the period.
	Happenings []Happening

	// Outcome is Pass for go, and Fail or Unknown for no-go.
	Outcome result.Status
	// Blockers are the results that make it no-go, worst first.
	Blockers []result.Finding
	// Caveats are sentences on what the outcome does not cover.
	Caveats    []string
	SiteCounts result.Tally
	// NewCount and WorseCount count among the open findings.
	NewCount, WorseCount int

	// Rates is nil if the period has no evidence.
	Rates *Rates
	// LabelNames are the names of the sites' labels, the most useful first.
	LabelNames    []string
	Breakdowns    []Breakdown
	PolicyColumns []PolicyColumn
	// Legend has the expectations and checks that the report mentions.
	Legend []*check.Check

	groups        groups
	isBlocker     map[*result.Result]bool
	problemOf     map[*result.Result]*Problem
	clauseTitles  map[string]string
	groupSpelling map[string]string // by a value in lower case
}

// New returns the team's own view of a report. The notes may be nil.
func New(report *result.Report, notes review.Notes) *Report {
	v := summarize(report)
	v.Notes = notes
	v.Breakdowns = breakdowns(report, v.LabelNames)
	v.findRates()
	return v
}

// summarize works out the parts that the team and its clients both see.
func summarize(whole *result.Report) *Report {
	report, groups := withGroupsMerged(whole)
	v := &Report{
		Report:       whole,
		groups:       groups,
		Sections:     report.SitesWithNotices(),
		Resolved:     slices.DeleteFunc(report.ResolvedFindings(), isRemark),
		Happenings:   happenings(report),
		Outcome:      whole.Verdict(),
		SiteCounts:   whole.Tally(),
		LabelNames:   labelNames(report),
		clauseTitles: clauseTitles(whole),
	}
	v.PolicyColumns = v.policyColumns()
	open, waived := report.Findings()
	v.Open = slices.DeleteFunc(slices.Clone(open), isRemark)
	v.Remarks = open[len(v.Open):]
	v.Waived = waived
	v.rankByProblem()
	v.Legend = legend(whole.SitesWithNotices())
	v.Caveats = caveats(report, v.Sections)
	v.Blockers = v.blockers(report)
	v.isBlocker = make(map[*result.Result]bool, len(v.Blockers))
	for _, blocker := range v.Blockers {
		v.isBlocker[blocker.Result] = true
	}
	for _, site := range v.Sections {
		if site.Candidate != "" {
			v.Candidates = append(v.Candidates, site)
		}
	}
	for _, finding := range v.Open {
		switch finding.Trend {
		case result.New:
			v.NewCount++
		case result.Worse:
			v.WorseCount++
		}
	}
	return v
}

func isRemark(f result.Finding) bool { return f.IsRemark() }

// Title is the report's heading.
func (v *Report) Title() string {
	title := cmp.Or(v.Report.Title, "robots.txt audit")
	if v.Client == "" {
		return title
	}
	return title + ": " + v.Client
}

// HasPreviousRun reports whether there is an earlier run to compare with.
func (v *Report) HasPreviousRun() bool { return !v.Previous.IsZero() }

// CountFindings returns how many of a site's findings have one of the levels.
func CountFindings(site *result.Site, levels ...result.Level) int {
	count := 0
	for i := range site.Results {
		if r := &site.Results[i]; r.IsFinding() && slices.Contains(levels, r.Level()) {
			count++
		}
	}
	return count
}
