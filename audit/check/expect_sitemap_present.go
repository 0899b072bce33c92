package check

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// hasDoubtfulSitemapLine reports whether "present" must know the site. A line that names
// localhost, for example, is right for a site on localhost.
func hasDoubtfulSitemapLine(e *policy.Expectation, file *robots.File) bool {
	if e.Target != sitemapPresent {
		return false
	}
	lines := sitemapLines(file)
	return len(lines) > 0 && !sitemap.IsReachableForAll(lines[0].Value)
}

func judgeSitemapPresent(p *Pass) *Finding {
	if f := noSitemapLine(p); f != nil {
		return f
	}
	lines := sitemapLines(p.File)
	first := lines[0]
	if p.Site == nil { // the first line is beyond doubt
		return sitemapIsNamed(first)
	}
	for _, line := range lines {
		if origin.AbsoluteURL(line.Value) != nil && sitemap.WhyUnreachable(line.Value, p.Site.Origin) == "" {
			return sitemapIsNamed(line)
		}
	}
	if f := unreachableSitemapLine(first, p.Site); f != nil {
		return f
	}
	return failed("Search engines may not find the sitemap: line %d names %s, which is not a full URL.",
		first.Number, words.Quote(first.Value)).
		withFacts("not absolute", first.Value).
		withFound("No full URL").
		withFix(correctSitemapLine(addressOf(p.Site))).
		atLine(first.Number)
}

// noUsableSitemapLine returns the failure of "valid" that a file alone proves, or nil.
func noUsableSitemapLine(p *Pass) *Finding {
	if p.Expectation.Target != sitemapValid {
		return nil
	}
	lines := sitemapLines(p.File)
	isUnreachable := func(line robots.Line) bool { return sitemap.WhyUnreachable(line.Value, p.Site.Origin) != "" }
	if i := slices.IndexFunc(lines, isUnreachable); i >= 0 {
		return unreachableSitemapLine(lines[i], p.Site)
	}
	return noSitemapLine(p)
}

// unreachableSitemapLine returns nil if search engines may be able to follow the line.
func unreachableSitemapLine(line robots.Line, site *policy.Site) *Finding {
	reason := sitemap.WhyUnreachable(line.Value, site.Origin)
	if reason == "" {
		return nil
	}
	return failed(unreachableLine+".", line.Number, words.Quote(line.Value), reason).
		withFacts("unreachable", line.Value).
		withFound("No public URL").
		withFix(correctSitemapLine(addressOf(site))).
		atLine(line.Number)
}

const unreachableLine = "Search engines cannot fetch the sitemap that line %d names: %s %s"

func correctSitemapLine(site string) string {
	return "Write the sitemap's full public address in the Sitemap line, such as " + site + "/sitemap.xml. " +
		"If a build writes the file, give the build the site's address."
}
