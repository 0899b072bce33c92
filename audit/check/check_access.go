package check

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These checks look at what search engines may fetch.
var accessChecks = []*Check{SiteBlocked, assetsBlocked}

// SiteBlocked reports a site that is closed to search engines.
var SiteBlocked = &Check{
	ID:       "site-blocked",
	Severity: result.Error,
	Title:    "The site is closed to search engines",
	Effect:   "The site disappears from search results.",
	Expected: "Search engines may crawl the site",
	Why: "A site that search engines cannot crawl fades from their results. " +
		`The usual cause is a staging server's "Disallow: /" that went live. ` +
		"A site is also closed if only its home page, assets and sitemaps are open.",
	Fix: removeTheRule + "\n" + words.ForOperator(
		`If the site is meant to be closed, add the expectation "blocked: /".`,
	),
	Needs:      NeedsFile,
	Incomplete: func(p *Pass) bool { return len(p.WatchedEngines()) < len(p.SearchEngines()) },
	Run: func(p *Pass) *Finding {
		var closed cases
		isClosed := func(a robots.Audience) bool { return findClosedSite(p.Prover, a) != nil }
		for _, audience := range agreedAudiences(p.File, p.WatchedEngines(), isClosed) {
			if f := findClosedSite(p.Prover, audience); f != nil {
				closed.add(f.withTitle("The site is closed to " + words.Agents(audience.Agents)))
			}
		}
		f := closed.merged()
		if f != nil {
			p.markIfClosed(f, p.WatchedEngines())
		}
		return f
	},
}

func findClosedSite(prover *robots.Prover, audience robots.Audience) *Finding {
	agents := audience.Agents
	home := audience.Rules.Verdict("/")
	if !home.Allowed {
		return failed("%s cannot fetch the home page: %s blocks it.", words.Agents(agents), Cite(home.Rule)).
			withFacts("home", agents, home.Rule).
			withEvidence(verdictEvidence(agents, "/", home))
	}
	if !access.BlocksAllPages(prover, audience.Rules) {
		return nil
	}
	verdict := audience.Rules.Verdict(access.SomePage)
	f := failed("%s can fetch no page but the home page: %s blocks the rest.", words.Agents(agents), Cite(verdict.Rule))
	return f.withFacts("other pages", agents, verdict.Rule).
		withFix(removeTheRule + "\n" + words.ForOperator(
			`If it is meant, expect "blocked: /" and list what is open under "except", such as [/$, /assets/].`)).
		withEvidence(foundBy(access.SomePage).evidence(agents, verdict))
}

// isClosedTo reports whether the rules take the whole site from enough of the agents to be critical.
func (p *Pass) isClosedTo(file *robots.File, agents []robots.Agent) bool {
	return p.losesSite(p.closedOut(file, agents))
}

// markIfClosed makes the finding critical if the site's rules do that, and says so in its title.
func (p *Pass) markIfClosed(f *Finding, agents []robots.Agent) {
	closedOut := p.closedOut(p.File, agents)
	if !p.losesSite(closedOut) {
		return
	}
	f.Critical = true
	f.harm = harmToWhole
	f.closedTo = words.Agents(closedOut)
	if len(closedOut) == len(p.SearchEngines()) && !homeIsOpen(p.File, robots.NewAgent()) {
		f.closedTo = "all search engines"
	}
	f.Title = "The site is closed to " + f.closedTo
}

// closedOut returns the agents that may fetch no page but the home page.
func (p *Pass) closedOut(file *robots.File, agents []robots.Agent) []robots.Agent {
	var closedOut []robots.Agent
	for _, audience := range file.Audiences(agents) {
		if access.BlocksAllPages(p.Prover, audience.Rules) {
			closedOut = append(closedOut, audience.Agents...)
		}
	}
	return closedOut
}

// losesSite reports whether these agents include Googlebot, or all the search engines.
func (p *Pass) losesSite(agents []robots.Agent) bool {
	isMissing := func(engine robots.Agent) bool { return !crawlers.Contains(agents, engine.String()) }
	return crawlers.Contains(agents, "Googlebot") || !slices.ContainsFunc(p.SearchEngines(), isMissing)
}

// withOpenHomePage returns the agents that may fetch the home page. For the others, site-blocked says enough.
func withOpenHomePage(file *robots.File, agents []robots.Agent) []robots.Audience {
	homeIsClosed := func(a robots.Audience) bool { return !a.Rules.Verdict("/").Allowed }
	return slices.DeleteFunc(file.Audiences(agents), homeIsClosed)
}
