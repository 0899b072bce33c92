package check

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// These checks look at what search engines may fetch.
var accessChecks = []*Check{SiteBlocked, assetsBlocked}

// SiteBlocked reports a site that is closed to search engines.
var SiteBlocked = &Check{
	ID:       "site-blocked",
	Severity: result.Error,
	Title:    "The site is closed to search engines",
	Expected: "Search engines may crawl the site",
	Why: "A site that search engines cannot crawl fades from their results. " +
		`The usual cause is a staging server's "Disallow: /" that went live. ` +
		"It is a warning when the home page alone is open.",
	Fix:        `Remove the rule. If the site is meant to be closed, say so with the expectation "blocked: /".`,
	Needs:      NeedsFile,
	Incomplete: func(p *Pass) bool { return len(p.WatchedEngines()) < len(p.SearchEngines()) },
	Run: func(p *Pass) *Finding {
		var closed cases
		isClosed := func(a robots.Audience) bool { return findClosedSite(p.Prover, a) != nil }
		for _, audience := range agreedAudiences(p.File, p.WatchedEngines(), isClosed) {
			if f := findClosedSite(p.Prover, audience); f != nil {
				closed.add(f)
			}
		}
		return closed.merged()
	},
}

// otherPages is every page but the home page. Assets and sitemaps are not pages.
var otherPages = robots.Region{
	Except: []string{
		"/$", "/?", "/index.htm",
		"*.css", "*.js", "*.xml", "*.txt", "*.png", "*.jpg", "*.jpeg", "*.gif", "*.svg", "*.webp", "*.ico", "*.woff",
	},
}

func findClosedSite(prover *robots.Prover, audience robots.Audience) *Finding {
	agents := audience.Agents
	home := audience.Rules.Verdict("/")
	if !home.Allowed {
		return failed("%s cannot fetch the home page: %s blocks it.", words.Agents(agents), Cite(home.Rule)).
			withFacts("home", agents, home.Rule).
			withSeverity(result.Error).
			withEvidence(verdictEvidence(agents, "/", home))
	}
	const somePage = "/x"
	verdict := audience.Rules.Verdict(somePage)
	if verdict.Allowed {
		return nil
	}
	open := prover.Find(audience.Rules, otherPages, true, 1)
	if len(open) > 0 || prover.Err() != nil {
		return nil
	}
	return failed("%s can fetch only the home page: %s blocks the rest.", words.Agents(agents), Cite(verdict.Rule)).
		withFacts("other pages", agents, verdict.Rule).
		withSeverity(result.Warning).
		withEvidence(verdictEvidence(agents, somePage, verdict))
}

var assetsBlocked = &Check{
	ID:       "assets-blocked",
	Severity: result.Warning,
	Title:    "Style sheets or scripts are blocked",
	Expected: "Search engines may fetch CSS and JavaScript",
	Why: "Search engines draw a page as a browser does. " +
		"Without its styles and scripts they may see it broken or empty, and rank it so.",
	Fix:      "Remove the rule, or add longer Allow rules for the .css and .js files under it.",
	Needs:    NeedsFile,
	YieldsTo: []string{"assets"},
	Run:      func(p *Pass) *Finding { return findBlockedAssets(p.File, p.WatchedEngines()) },
}

// typicalAssets are URLs to try. A rule counts only if its pattern has the
// keyword in it, so that a rule which matches by accident raises no alarm.
var typicalAssets = []struct{ url, keyword string }{
	{"/style.css", ".css"},
	{"/app.js", ".js"},
	{"/css/style.css", "css"},
	{"/js/app.js", "js"},
	{"/assets/style.css", "assets"},
	{"/assets/app.js", "assets"},
	{"/static/app.js", "static"},
	{"/static/style.css", "static"},
	{"/assets/css/style.css", "css"},
	{"/assets/js/app.js", "js"},
	{"/static/css/style.css", "css"},
	{"/static/js/app.js", "js"},
	{"/wp-content/themes/site/style.css", "wp-"},
	{"/wp-includes/js/jquery/jquery.js", "wp-"},
	{"/_next/static/app.js", "_next"},
}

func findBlockedAssets(file *robots.File, agents []robots.Agent) *Finding {
	var found cases
	for _, audience := range withOpenHomePage(file, agents) {
		reported := map[*robots.Rule]bool{}
		for _, asset := range typicalAssets {
			verdict := audience.Rules.Verdict(asset.url)
			if verdict.Allowed || reported[verdict.Rule] || !strings.Contains(verdict.Rule.Pattern, asset.keyword) {
				continue
			}
			reported[verdict.Rule] = true
			found.add(failed("%s cannot fetch style sheets or scripts such as %s: %s blocks them.",
				words.Agents(audience.Agents), asset.url, Cite(verdict.Rule)).
				withFacts(audience.Agents, asset.url, verdict.Rule).
				withEvidence(verdictEvidence(audience.Agents, asset.url, verdict)))
		}
	}
	return found.merged()
}

// withOpenHomePage returns the agents that may fetch the home page. For the others, site-blocked says enough.
func withOpenHomePage(file *robots.File, agents []robots.Agent) []robots.Audience {
	homeIsClosed := func(a robots.Audience) bool { return !a.Rules.Verdict("/").Allowed }
	return slices.DeleteFunc(file.Audiences(agents), homeIsClosed)
}
