package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Problem is one kind of finding, across sites.
type Problem struct {
	Title string
	Check string
	Level result.Level
	Sites int
	// First is the index in Report.Open of its first finding.
	First int
}

// problems groups findings by what is wrong. They must be given worst first.
// The worst and most widespread problems come first.
func problems(findings []result.Finding) []Problem {
	type kind struct {
		level              result.Level
		check, expectation string
	}
	var all []Problem
	indexes := map[kind]int{}
	type kindOnSite struct {
		kind
		site *result.Site
	}
	counted := map[kindOnSite]bool{}
	for i, f := range findings {
		key := kind{level: f.Level(), check: f.Check, expectation: f.Expectation}
		if _, seen := indexes[key]; !seen {
			indexes[key] = len(all)
			all = append(all, Problem{Title: problemTitle(f.Result), Check: f.Check, Level: f.Level(), First: i})
		}
		onSite := kindOnSite{kind: key, site: f.Site}
		if !counted[onSite] && !f.Site.IsPlaceholder() {
			all[indexes[key]].Sites++
		}
		counted[onSite] = true
	}
	slices.SortStableFunc(all, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), cmp.Compare(b.Sites, a.Sites))
	})
	return all
}

func problemTitle(r *result.Result) string {
	if r.Status == result.Unknown && r.Expectation != "" {
		return "Could not be checked: " + r.Expectation
	}
	title := r.Check // a report from a later release may have a check that this one lacks
	if c := check.ByID(r.Check); c != nil {
		title = c.Title
	}
	isAboutURLs := strings.ContainsAny(r.Target, "/*")
	if isAboutURLs {
		title += ": " + cmp.Or(r.Subject, r.Target)
	}
	return title
}
