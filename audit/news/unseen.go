package news

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// hiddenBy returns the ID of the check that reports why this run could not look at an
// earlier finding, or "" if it could. open has the site's earlier findings.
func hiddenBy(f Finding, site *result.Site, open []Finding) string {
	if slices.Contains(site.Unseen, f.Check) {
		return check.HomeError.ID
	}
	if !site.Robots.WebPage || !restsOnFile(f) {
		return ""
	}
	if citesRule(f) || needsEditToEnd(f) {
		return check.HTMLBody.ID
	}
	// Some sites always answer with a web page. What else was found on them since then did not rest on a file.
	wasAlreadyPage := slices.ContainsFunc(open, func(other Finding) bool {
		return other.Check == check.HTMLBody.ID && !other.FirstSeen.After(f.FirstSeen)
	})
	if wasAlreadyPage {
		return ""
	}
	return check.HTMLBody.ID
}

// judgesFileAlone reports whether the same robots.txt always gives the same result of the check or expectation.
func judgesFileAlone(id string) bool {
	c := check.ByID(id)
	if c == nil || c.Expectation != nil && c.Expectation.AlsoNeeds != nil {
		return false
	}
	return c.Needs.Has(check.NeedsFile) && c.Needs.FileOnly()
}

// restsOnFile reports whether the finding is about the content of robots.txt.
func restsOnFile(f Finding) bool {
	c := check.ByID(f.Check)
	return c != nil && c.Needs.Has(check.NeedsFile) || citesRule(f)
}

func citesRule(f Finding) bool { return strings.Contains(f.Involves, "Disallow: ") }

// needsEditToEnd reports whether only an edit of the file can resolve the finding. That is not
// known of an expectation, whose own file or list may have changed.
func needsEditToEnd(f Finding) bool {
	c := check.ByID(f.Check)
	if c == nil || f.IsExpectation || !c.Needs.Has(check.NeedsFile) {
		return false
	}
	// No check looked at the home page when format 1 of the history was written.
	isFromFormat1 := strings.HasPrefix(f.Signature, Format1Signature)
	return c.Needs.FileOnly() || c == check.Drift || c.Needs.Has(check.NeedsHome) && isFromFormat1
}

// keepUnseenErrors makes a result unknown if it is milder only because the rest could not be seen.
func keepUnseenErrors(open []Finding, site *result.Site) {
	if !site.Robots.WebPage || len(open) == 0 {
		return
	}
	results := byID(site.Results)
	accepted := acceptedCauses(site.Results)
	for _, f := range open {
		r := results[f.ID]
		if r == nil || !r.IsFinding() || !stateOf(r).isRepairOf(f.State) {
			continue
		}
		if cause := hiddenBy(f, site, open); cause != "" && !accepted[cause] {
			*r = stillUnknown(f, cause, r)
		}
	}
}

// acceptedCauses has [isAccepted] for each reason why something may not be seen.
func acceptedCauses(results []result.Result) map[string]bool {
	accepted := map[string]bool{}
	for cause := range unseenReasons {
		accepted[cause] = isAccepted(cause, results)
	}
	return accepted
}

// isAccepted reports whether the check that reports why something was not seen is waived or turned off.
func isAccepted(cause string, results []result.Result) bool {
	return !slices.ContainsFunc(results, func(r result.Result) bool {
		takesItsPlace := cause == check.HomeError.ID && r.Check == check.Indexable.ID && r.Target == "/"
		return (r.Check == cause || takesItsPlace) && r.Status != result.Waived && r.Status != result.Pass
	})
}

var unseenReasons = map[string]struct{ clause, fix string }{
	check.HomeError.ID: {
		clause: "the home page could not be read",
		fix: "Repair the home page, or let the audit see it.\n" + words.ForOperator(
			"If it stays as it is, waive home-error.",
		),
	},
	check.HTMLBody.ID: {
		clause: "robots.txt is now a web page",
		fix: "Serve the robots.txt again, or answer 404.\n" + words.ForOperator(
			"If the web page is meant, waive html-body.",
		),
	},
}

// stillUnknown returns the result that keeps an earlier finding in the report while it cannot be seen.
// current is the expectation's result on what was served in the file's place, or nil.
func stillUnknown(f Finding, cause string, current *result.Result) result.Result {
	reason := unseenReasons[cause]
	r := result.Result{
		ID:        f.ID,
		Check:     f.Check,
		Target:    f.Target,
		Status:    result.Unknown,
		Severity:  f.Severity,
		Title:     "Could not check whether an earlier problem was fixed",
		Mistake:   result.NewSignature("hidden by", cause),
		Message:   "It is unknown whether this was fixed, because " + reason.clause + ". Last seen: " + f.Message,
		Found:     "Could not be checked",
		Fix:       reason.fix,
		Trend:     result.Open,
		FirstSeen: f.FirstSeen,
	}
	if current != nil {
		r.Expectation = current.Expectation
		r.Names = current.Names
	}
	return r
}
