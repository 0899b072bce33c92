package check

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These expectations are about pages that outsiders should not find. They ask without credentials.
var hiddenExpectations = []*Check{hidden, protected}

var hidden = &Check{
	ID:       "hidden",
	Severity: result.Error,
	Title:    "Can turn up in search results, but should not",
	Expected: "The URL needs a password, is gone, or has a noindex that crawlers may see",
	Why: "Disallow stops crawling, not listing: a blocked URL that others link to can still appear in results, " +
		"and a noindex behind a Disallow is never read.",
	Fix: `Put the page behind a password. Or give it a noindex ("X-Robots-Tag: noindex") and let crawlers fetch it. ` +
		"robots.txt cannot do this.",
	Needs: NeedsServer,
	Run:   judgeHidden,
	Expectation: &Expectation{
		Syntax: policy.Syntax{
			Key:           "hidden",
			Targets:       policy.URLs,
			DefaultAgents: crawlers.SearchEngines,
			Options:       []string{policy.OptionStatus, policy.OptionWholeSite},
		},
		Describe: func(e *policy.Expectation) string {
			if e.WholeSite {
				return "The whole site stays out of search results"
			}
			return thePage(e.Target) + " stays out of search results"
		},
		Exempts:      func(p *Pass, engine robots.Agent) bool { return p.Expectation.Agents.Covers(engine) },
		BeyondRobots: true,
	},
}

var protected = &Check{
	ID:       "protected",
	Severity: result.Error,
	Title:    "Open without a password",
	Expected: "Without credentials, the URL answers 401 or 403, or redirects to a sign-in",
	Why:      "robots.txt is a request, not a lock. Anyone can read it, and not every crawler obeys it.",
	Fix:      "Require a password on the server. robots.txt cannot do this.",
	Needs:    NeedsServer,
	Run:      judgeProtected,
	Expectation: &Expectation{
		Syntax:       policy.Syntax{Key: "protected", Targets: policy.URLs, Options: []string{policy.OptionStatus}},
		Describe:     func(e *policy.Expectation) string { return thePage(e.Target) + " needs a password" },
		Exempts:      func(*Pass, robots.Agent) bool { return true },
		BeyondRobots: true,
	},
}

func judgeProtected(p *Pass) *Finding {
	path := p.Expectation.Path
	page := p.Server.Page(path, web.Anonymous)
	if f := judgePassword(p, path, page); f != nil {
		return f
	}
	return failed("Without credentials, %s %s, and asks for no password.", path, page.Describe()).
		withFacts(page.Facts()...).
		withFound(fmt.Sprint("Status ", page.Status)).
		withEvidence(result.Evidence{URL: path})
}

// judgePassword passes if the page needs a password, and is unknown if that cannot
// be told. It returns nil if the page plainly needs none.
func judgePassword(p *Pass, path string, page *web.Page) *Finding {
	if page.Firewall != "" || page.Failure != nil || page.Status == http.StatusTooManyRequests || page.IsServerError() {
		return pageUnknown(p, path, page)
	}
	if signIn := page.SignIn(); signIn != nil {
		return passed("Without credentials, %s redirects to a sign-in page, %s.", path, withoutQuery(signIn)).
			withFacts(path, withoutQuery(signIn))
	}
	if page.Status != http.StatusUnauthorized && page.Status != http.StatusForbidden {
		return nil
	}
	if page.Status == http.StatusForbidden && !p.Expectation.Trust403 {
		robotsTxt := p.Server.RobotsTxt(p.Site.Origin, web.Anonymous)
		if !robotsTxt.State.Known() {
			f := pageUnknown(p, path, page)
			f.Message = thePage(path) + " answers 403, but robots.txt could not be read either, " +
				"so the refusal may be aimed at this auditor alone. " +
				`If every outsider gets it, say so in a config with "status: 403".`
			return f
		}
	}
	return passed("Without credentials, %s %s.", path, page.Describe()).withFacts(path, page.Facts())
}

// hiddenBy is how a page stays out of search results.
type hiddenBy int

const (
	notHidden hiddenBy = iota
	byPassword
	byNoindex
	byBeingGone
)

// madeUpPage is a page that no site has, so its answer is the site's general one.
const madeUpPage = "robotsaudit-made-up-page"

func judgeHidden(p *Pass) *Finding {
	e := p.Expectation
	f, how := judgeHiddenPage(p, e.Path)
	if !e.WholeSite || f.Status != result.Pass {
		return f
	}
	madeUp, madeUpHow := judgeHiddenPage(p, strings.TrimSuffix(e.Path, "/")+"/"+madeUpPage)
	switch {
	case madeUp.Status != result.Pass:
		return madeUp
	case how != madeUpHow || how == byBeingGone:
		return unknown("%s %s That does not show that the site's other pages are hidden.", f.Message, madeUp.Message).
			withFacts(f.Facts, madeUp.Facts).
			withFix(`Put the whole site behind a password, or send "X-Robots-Tag: noindex" with every answer, ` +
				"error pages included.")
	}
	return passed("%s So does a made-up page, so this holds for the whole site.", f.Message).withFacts(f.Facts)
}

// judgeHiddenPage also says how the page is hidden, if the finding is a pass.
func judgeHiddenPage(p *Pass, path string) (*Finding, hiddenBy) {
	page := p.Server.Page(path, web.Anonymous)
	if f := judgePassword(p, path, page); f != nil {
		return f, byPassword
	}
	agents := pageAgents(p)
	_, unrestricted := splitByNoindex(p, page, agents)
	// For a whole site, a noindex on an error page says more than its status does.
	noindexCounts := p.Expectation.WholeSite && len(unrestricted) == 0
	switch {
	case page.IsGone() && !noindexCounts:
		return passed("%s %s.", thePage(path), page.Describe()).withFacts(path, page.Facts()), byBeingGone
	case !page.IsGone() && !web.IsSuccess(page.Status):
		return pageUnknown(p, path, page), notHidden
	case len(unrestricted) > 0:
		return lacksNoindex(p, path, page, unrestricted), notHidden
	}
	return judgeNoindexIsSeen(p, path, page, agents), byNoindex
}

func lacksNoindex(p *Pass, path string, page *web.Page, agents []robots.Agent) *Finding {
	block := firstBlocked(p, urlsOnTheWay(page), agents, web.Anonymous)
	if block != nil && block.Status == result.Fail {
		return failed("%s is only disallowed: %s. "+
			"A blocked URL can still be listed in search results if anything links to it.",
			thePage(path), block.Message).
			withFacts("only disallowed", path, block.Facts).
			withFound("Only disallowed").
			withEvidence(block.Evidence...)
	}
	return failed("%s %s without a password and has no noindex for %s, so it can be listed in search results.",
		thePage(path), page.Describe(), words.Agents(agents)).
		withFacts("open", path, page.Facts(), words.AgentNames(agents)).
		withFound("Open, with no noindex").
		withEvidence(result.Evidence{Agents: crawlers.Names(agents), URL: path})
}

// judgeNoindexIsSeen passes if the agents may fetch the page, and so see its noindex.
func judgeNoindexIsSeen(p *Pass, path string, page *web.Page, agents []robots.Agent) *Finding {
	noindex := page.Noindex(agents[0], p.Now)
	f := firstBlocked(p, urlsOnTheWay(page), agents, web.Anonymous)
	switch {
	case f == nil:
		f = passed("%s has %s, and crawlers may fetch it to see that.", thePage(path), noindex)
	case f.Status == result.Fail:
		f.Message = fmt.Sprintf("%s has %s, but crawlers never see it, because %s. The bare URL can still be listed.",
			thePage(path), noindex, f.Message)
		f.Found = "noindex behind a Disallow"
		f.Fix = "Remove the Disallow, so that crawlers can read the noindex. Or put the page behind a password."
	default:
		f.Message = fmt.Sprintf("%s has %s, but %s.", thePage(path), noindex, f.Message)
	}
	return f.withFacts(path, noindex)
}
