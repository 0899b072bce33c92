package check

import (
	"cmp"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// A title states the fault, never the wish. It names no site and no line, so that it can head a list of sites.

const couldNotCheck = "Could not check whether "

// titleOf returns the title of a check's finding.
func (c *Check) titleOf(f *Finding) string {
	// The title of an outage or a notice already says that something was not seen.
	mayBeFine := f.Status == result.Unknown && c.Run != nil && c.Outage == ""
	if f.Title == "" && mayBeFine {
		return couldNotCheck + words.Uncapital(c.Title)
	}
	return cmp.Or(f.Title, c.Title)
}

// titleOf returns the title of an expectation's finding. A pass has none.
func titleOf(e *policy.Expectation, f *Finding) string {
	switch {
	case f.Status == result.Pass:
		return ""
	case f.Title != "":
		return f.Title
	case f.Status == result.Unknown:
		return couldNotCheck + words.Uncapital(Describe(cmp.Or(e.Listed.In, e)))
	case KindOf(e).Fault == nil:
		return ByID(e.Key).Title
	}
	return KindOf(e).Fault(e)
}

// Describe says what must hold, as a sentence without a full stop.
func Describe(e *policy.Expectation) string {
	if e.List != nil && e.Lists == policy.EachURL {
		return "The URLs in " + e.Target + " are allowed for " + e.Who
	}
	return KindOf(e).Describe(e)
}

// subjectOf names the URLs that an expectation covers, at the start of a title. It is always in the singular.
func subjectOf(e *policy.Expectation) string {
	switch {
	case e.List != nil || e.Listed.In != nil:
		return "A key URL"
	case e.Target != "/" && strings.HasPrefix(e.Target, "*"):
		return "A URL like " + e.Target
	case e.Target == "/$":
		return "The home page"
	case e.Target != "/":
		return strings.TrimSuffix(e.Target, "$")
	case e.Exact && !e.WholeSite:
		return "The home page"
	}
	return "The site"
}

// faultOfSubject returns an [Expectation.Fault] that says the same of any target.
func faultOfSubject(predicate string) func(*policy.Expectation) string {
	return func(e *policy.Expectation) string { return subjectOf(e) + " " + predicate }
}
