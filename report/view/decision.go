package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Decision is the outcome as a launch gate gives it. Unknown is no-go.
func (v *Report) Decision() string {
	switch v.Outcome {
	case result.Pass:
		return "GO"
	case result.Unknown:
		return "NO-GO (not everything could be checked)"
	default:
		return "NO-GO"
	}
}

// Basis says when the decision was made, on how many sites, and by how many blockers.
func (v *Report) Basis() string {
	blockers := "no blockers"
	if len(v.Blockers) > 0 {
		blockers = words.Count(len(v.Blockers), "blocker")
	}
	started := v.Started.Format("2006-01-02 15:04 MST")
	return fmt.Sprintf("Checked %s on %s: %s.", words.Count(len(v.Sites), "site"), started, blockers)
}

// IsGate reports whether GO or NO-GO is what readers came for. It is not in a watch over live sites.
func (v *Report) IsGate() bool {
	return !v.ForClient && (v.Since.IsZero() || len(v.Sites) == 1 || len(v.Candidates) > 0)
}

// IsBlocker reports whether one of the view's results is among the blockers.
func (v *Report) IsBlocker(r *result.Result) bool { return v.isBlocker[r] }

// blockers returns the results that make the run no-go, worst first. A result is
// left out if its cause is listed.
func (v *Report) blockers(report *result.Report) []result.Finding {
	var all []result.Finding
	blockingNotices := blockingChecks(report, report.Notices)
	for _, site := range v.Sections {
		blockingHere := blockingChecks(report, site.Results)
		for i := range site.Results {
			r := &site.Results[i]
			hasBlockingCause := r.Cause != "" && (blockingHere[r.Cause] || blockingNotices[r.Cause])
			if blocks(report, r) && !hasBlockingCause {
				all = append(all, result.Finding{Result: r, Site: site})
			}
		}
	}
	numberOf := func(f result.Finding) int {
		if problem := v.ProblemOf(f.Result); problem != nil {
			return problem.Number
		}
		return len(v.Problems) + 1
	}
	slices.SortStableFunc(all, func(a, b result.Finding) int { return cmp.Or(byRank(a, b), numberOf(a)-numberOf(b)) })
	return all
}

func blocks(report *result.Report, r *result.Result) bool {
	return report.Gates(r) && (r.Status == result.Fail || r.Status == result.Unknown)
}

// blockingChecks returns the IDs of the checks that have a result which makes the run no-go.
func blockingChecks(report *result.Report, results []result.Result) map[string]bool {
	ids := map[string]bool{}
	for i := range results {
		if blocks(report, &results[i]) {
			ids[results[i].Check] = true
		}
	}
	return ids
}

// caveats returns sentences on what the decision does not cover, so that a GO is not read as more than it is.
func caveats(report *result.Report, sections []*result.Site) []string {
	var sentences []string
	if report.Partial {
		sentences = append(sentences, "This covers only some of the config's sites.")
	}
	var names []string
	sitesWith := map[string][]*result.Site{}
	for _, site := range sections {
		for _, name := range unseenWithoutBlocking(report, site) {
			if sitesWith[name] == nil {
				names = append(names, name)
			}
			sitesWith[name] = append(sitesWith[name], site)
		}
	}
	for i, name := range names {
		names[i] = words.Quote(name)
		if count := len(slices.Compact(sitesWith[name])); count < len(report.Sites) {
			names[i] += " on " + words.Count(count, "site")
		}
	}
	if len(names) > 0 {
		sentences = append(sentences, "Not checked, and not part of this decision: "+words.List(names)+".")
	}
	return sentences
}

func unseenWithoutBlocking(report *result.Report, site *result.Site) []string {
	var names []string
	for i := range site.Results {
		r := &site.Results[i]
		isWaivedUnknown := r.Status == result.Waived && r.Waiver.Hides == result.Unknown
		if isWaivedUnknown || r.Status == result.Unknown && !report.Gates(r) {
			names = append(names, cmp.Or(r.Clause(), r.Expectation, r.Check))
		}
	}
	return append(names, site.LeftOut...)
}
