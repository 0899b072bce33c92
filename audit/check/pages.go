package check

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// This file has what the expectations on pages share.

// pageAgents returns the agents of an expectation on a page. A page's tags may
// name any crawler, so "all" also covers those that the file does not name.
func pageAgents(p *Pass) []robots.Agent {
	known := crawlers.Where(func(c crawlers.Crawler) bool { return len(c.Tokens) == 1 })
	return p.Expectation.Agents.Among(crawlers.Union(p.Everyone(), known))
}

// splitByNoindex returns the agents for which the page has a noindex, and the others.
func splitByNoindex(p *Pass, page *web.Page, agents []robots.Agent) (with, without []robots.Agent) {
	for _, agent := range agents {
		if page.Noindex(agent, p.Now) != "" {
			with = append(with, agent)
		} else {
			without = append(without, agent)
		}
	}
	return with, without
}

// pageUnknown is the finding for a page whose answer may not be the one that crawlers get.
func pageUnknown(p *Pass, path string, page *web.Page) *Finding {
	f := unknown("%s %s, so what crawlers see there is unknown.", thePage(path), page.Describe()).
		withFacts(path, page.Facts()).
		withEvidence(result.Evidence{URL: path}).
		withFix("Open the page in a browser. If a firewall is in the way, let the audit's address through.")
	switch p.Robots.State {
	case result.Refused:
		f.DueToOutage = page.IsRefusal()
	case result.ServerError:
		f.DueToOutage = page.IsServerError()
	case result.Unreachable:
		f.DueToOutage = page.Failure != nil
	}
	return f
}

// theFinalPage names a page at the start of a sentence, and says where it leads if it redirects.
func theFinalPage(path string, page *web.Page) string {
	if len(page.Redirects) == 0 {
		return thePage(path)
	}
	return thePage(path) + " redirects to " + withoutQuery(page.URL) + ". That page"
}

// underOwnRules keeps the URLs that the site's own robots.txt applies to.
func underOwnRules(p *Pass, urls []*url.URL) []*url.URL {
	var own []*url.URL
	for _, u := range urls {
		if at, err := origin.Of(u); err == nil && hasOwnRules(p, at) {
			own = append(own, u)
		}
	}
	return own
}

// hasOwnRules reports whether the origin is the site's, or the one whose robots.txt the site's redirects to.
func hasOwnRules(p *Pass, at origin.Origin) bool {
	return at == p.Site.Origin || p.Robots.URL != nil && p.Robots.URL.String() == at.String()+"/robots.txt"
}

// firstBlocked reports the first URL that its own host's robots.txt blocks for one of the agents, or else
// the first whose robots.txt is unknown. It returns nil if there is none. The message and
// the reason are clauses, for the caller to complete.
func firstBlocked(p *Pass, urls []*url.URL, agents []robots.Agent, visitor web.Visitor) *Finding {
	var inDoubt *Finding
	for _, u := range urls {
		robotsTxt := robotsTxtFor(p, u, visitor)
		if robotsTxt.File == nil {
			inDoubt = cmp.Or(inDoubt, unknownRulesOf(p, u, robotsTxt))
			continue
		}
		if f := findBlock(p, u, robotsTxt, agents); f != nil {
			return f
		}
	}
	return inDoubt
}

func unknownRulesOf(p *Pass, u *url.URL, robotsTxt *web.RobotsTxt) *Finding {
	reason := fmt.Sprintf("the robots.txt of %s %s", u.Host, robotsTxt.Describe())
	f := unknown("%s, so it is unknown whether crawlers may fetch it", reason)
	f.DueToOutage = robotsTxt == p.Robots
	return f.withFacts(u.Host, robotsTxt.Facts()).
		withReason(reason).
		withFix("Make that robots.txt answer 200, or 404 if there is none.")
}

func findBlock(p *Pass, u *url.URL, robotsTxt *web.RobotsTxt, agents []robots.Agent) *Finding {
	path := robots.Path(u.RequestURI())
	for _, audience := range robotsTxt.File.Audiences(agents) {
		verdict := audience.Rules.Verdict(path)
		if verdict.Allowed {
			continue
		}
		evidence := verdictEvidence(audience.Agents, path, verdict)
		rule := Cite(verdict.Rule)
		otherHost := ""
		if robotsTxt.Text() != p.Robots.Text() {
			otherHost = u.Host
			rule += " in the robots.txt of " + otherHost
			evidence.Line = 0 // lines in evidence are those of the site's own file
		}
		return failed("%s blocks %s for %s", rule, path, words.Agents(audience.Agents, robotsTxt.File)).
			withFacts(verdict.Rule, otherHost, path, words.AgentNames(audience.Agents, robotsTxt.File)).
			withFound("Blocked by robots.txt").
			withReason(rule + " blocks the way").
			withEvidence(evidence)
	}
	return nil
}

// robotsTxtFor returns the robots.txt that applies to a URL.
func robotsTxtFor(p *Pass, u *url.URL, visitor web.Visitor) *web.RobotsTxt {
	at := web.OriginOf(u) // the URL or its page has been fetched, so it has an origin
	isAsFetched := visitor == web.WithCredentials && hasOwnRules(p, at)
	if isAsFetched || at == p.Site.Origin && p.Site.LocalFile != nil {
		return p.Robots
	}
	return p.Server.RobotsTxt(at, visitor)
}

// withoutQuery drops the tokens in a sign-in URL, which differ on every run.
func withoutQuery(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }
