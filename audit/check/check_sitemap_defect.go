package check

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

var sitemapDefect = &Check{
	ID:       "sitemap-defect",
	Severity: result.Warning,
	Title:    "A sitemap has a small mistake",
	Effect:   "Search engines can read the pages in it, but may ignore some details.",
	Expected: "Sitemaps that follow the protocol exactly",
	Why: "The URLs can still be read, but search engines ignore a wrong date, and stricter readers reject the file. " +
		"This is checked only with \"sitemap: valid\". An empty sitemap in an index is info.",
	Fix:        "Correct the program that writes the sitemap.",
	Needs:      NeedsFile | NeedsServer,
	OnlyFor:    expectsValidSitemaps,
	Run:        findSitemapDefects,
	Incomplete: hasUnreadSitemaps,
}

func expectsValidSitemaps(site *policy.Site) bool {
	return slices.ContainsFunc(site.Expect, func(e *policy.Expectation) bool {
		return e.Key == sitemapKey && e.Target == sitemapValid
	})
}

func findSitemapDefects(p *Pass) *Finding {
	review := reviewSitemaps(p)
	if defects := review.at(tolerated); len(defects) > 0 {
		return fromSitemapNotes(failed, defects)
	}
	if remarks := review.at(harmless); len(remarks) > 0 {
		return fromSitemapNotes(failed, remarks).withSeverity(result.Info)
	}
	return nil
}

func hasUnreadSitemaps(p *Pass) bool {
	sitemaps := readSitemaps(p)
	isUnread := func(file *web.SitemapFile) bool {
		return !file.Arrived() || file.Document.Problem != "" && !isEmptySitemap(file)
	}
	return sitemaps.Skipped > 0 || len(sitemaps.BadAddresses) > 0 || slices.ContainsFunc(sitemaps.Files, isUnread)
}
