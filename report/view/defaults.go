package view

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// defaultCheckItems sums up the checks that have no result. A check gives none when it passes, but also
// when it has nothing to look at, and that must not be shown as a pass.
func defaultCheckItems(site *result.Site) []*result.Result {
	hasResult := map[string]bool{}
	for i := range site.Results {
		hasResult[site.Results[i].Check] = true
	}
	// No line is read of a web page, or of a file in another encoding.
	isPlainText := !site.Robots.WebPage && !hasResult["encoding"]
	var passed, notRun []string
	for _, c := range siteChecks {
		switch {
		case hasResult[c.ID], c.Needs.Has(check.NeedsLogs) && site.Traffic == nil:
		case didRun(c, site, isPlainText):
			passed = append(passed, c.ID)
		case c.OnlyFor == nil && !c.Needs.Has(check.NeedsPast): // the others are for few sites, or need a history
			notRun = append(notRun, c.ID)
		}
	}

	var items []*result.Result
	if len(passed) > 0 {
		title := words.Count(len(passed), "default check") + " found no problem"
		message := "These are " + strings.Join(passed, ", ") + "."
		items = append(
			items,
			&result.Result{Check: "default checks", Status: result.Pass, Title: title, Message: message},
		)
	}
	if len(notRun) > 0 {
		items = append(
			items,
			uncheckedItem("default checks not run", "Some default checks did not run", whyNotRun(site, notRun)),
		)
	}
	return items
}

// siteChecks are the default checks that look at one site.
var siteChecks = slices.DeleteFunc(
	check.Checks(),
	func(c *check.Check) bool { return c.Run == nil && c.RunLine == nil },
)

func didRun(c *check.Check, site *result.Site, isPlainText bool) bool {
	robots := site.Robots
	switch {
	case !robots.State.Known() || slices.Contains(site.NotChecked, c.ID) || slices.Contains(site.Unseen, c.ID):
		return false
	case c.RunLine != nil && !isPlainText:
		return false
	case robots.File != "":
		return c.Needs.FileOnly()
	case c == check.Certificate:
		return strings.HasPrefix(site.Site, "https://")
	}
	return robots.State == result.Found || !c.Needs.Has(check.NeedsFile)
}

func whyNotRun(site *result.Site, ids []string) string {
	if !site.Robots.State.Known() {
		return "The other checks could not run, because the rules of robots.txt are unknown."
	}
	var sentences []string
	if site.Robots.File != "" {
		// The checks on a server are many, and the same for every file.
		sentences = append(sentences, "The checks on the server and its home page need the live site.")
		ids = slices.DeleteFunc(ids, func(id string) bool { return !check.ByID(id).Needs.FileOnly() })
	}
	if len(ids) > 0 {
		sentences = append(
			sentences,
			"These are turned off, do not apply to this site, or are covered by an expectation: "+
				strings.Join(ids, ", ")+".",
		)
	}
	return strings.Join(sentences, " ")
}
