package check

import (
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// The first two look at where the Sitemap lines point, and fetch nothing.
var sitemapChecks = []*Check{sitemapBlocked, sitemapOtherHost, sitemapDefect}

var sitemapBlocked = &Check{
	ID:       "sitemap-blocked",
	Severity: result.Warning,
	Title:    "robots.txt blocks its own sitemap",
	Effect:   "Search engines cannot read the list of the site's pages.",
	Expected: "A sitemap that search engines may fetch",
	Why: "Search engines obey robots.txt when they fetch a sitemap, " +
		"so they never learn of the pages in a blocked one.",
	Fix:   "Add an Allow rule for the sitemap's path, or move the sitemap.",
	Needs: NeedsFile | NeedsSite,
	Run:   findBlockedSitemap,
}

func findBlockedSitemap(p *Pass) *Finding {
	var paths []string
	for _, line := range p.File.Sitemaps() {
		if u := origin.AbsoluteURL(line.Value); u != nil && mayBeOwnHost(p, u.Hostname()) {
			paths = append(paths, robots.Path(line.Value))
		}
	}
	if len(paths) == 0 {
		return nil
	}
	audiences := withOpenHomePage(p.File, p.WatchedEngines())
	for _, path := range paths {
		for _, audience := range audiences {
			verdict := audience.Rules.Verdict(path)
			if verdict.Allowed {
				continue
			}
			return failed("%s cannot fetch the sitemap %s: %s blocks it.",
				words.Agents(audience.Agents), path, Cite(verdict.Rule)).
				withFacts(audience.Agents, path, verdict.Rule).
				withEvidence(verdictEvidence(audience.Agents, path, verdict))
		}
	}
	return nil
}

var sitemapOtherHost = &Check{
	ID:       "sitemap-other-host",
	Severity: result.Info,
	Title:    "A sitemap is on another host",
	Effect:   "Search engines may be sent to an old or a test site for the list of pages.",
	Expected: "Sitemaps on the site's own host",
	Why:      "This is allowed, but it is often left over from a staging server or an old domain.",
	Fix:      "Check that the host is meant, and correct the Sitemap line if not.",
	Needs:    NeedsFile | NeedsSite,
	Run: func(p *Pass) *Finding {
		for _, line := range p.File.Sitemaps() {
			u := origin.AbsoluteURL(line.Value)
			if u == nil || mayBeOwnHost(p, u.Hostname()) {
				continue
			}
			own := p.Site.Origin.Host
			return failed("Line %d names a sitemap on %s, not on %s.", line.Number, u.Hostname(), own).
				withFacts(u.Hostname(), own).
				atLine(line.Number)
		}
		return nil
	},
}

// mayBeOwnHost reports whether the host is the site's, or the one that served its
// robots.txt. For a file on its own, any host may be.
func mayBeOwnHost(p *Pass, host string) bool {
	if p.Site.Origin.IsZero() || origin.SameHost(host, p.Site.Origin.Host) {
		return true
	}
	return p.Robots.URL != nil && origin.SameHost(host, p.Robots.URL.Hostname())
}
