package check

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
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
	Title:    "A page that should be hidden can appear in search results",
	Effect:   "Anyone can find pages that were not meant to be public.",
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
		Fault:        faultOfSubject("should be hidden, but can appear in search results"),
		Closes:       func(e *policy.Expectation, engine robots.Agent) bool { return e.Agents.Covers(engine) },
		BeyondRobots: true,
	},
}

var protected = &Check{
	ID:       "protected",
	Severity: result.Error,
	Title:    "A page is open without a password",
	Effect:   "Anyone can open pages that were meant to be private.",
	Expected: "Without credentials, the URL answers 401 or 403, or redirects to a sign-in",
	Why:      "robots.txt is a request, not a lock. Anyone can read it, and not every crawler obeys it.",
	Fix:      "Require a password on the server. robots.txt cannot do this.",
	Needs:    NeedsServer,
	Run:      judgeProtected,
	Expectation: &Expectation{
		Syntax:       policy.Syntax{Key: "protected", Targets: policy.URLs, Options: []string{policy.OptionStatus}},
		Describe:     func(e *policy.Expectation) string { return thePage(e.Target) + " needs a password" },
		Fault:        faultOfSubject("is open without a password"),
		Closes:       func(*policy.Expectation, robots.Agent) bool { return true },
		BeyondRobots: true,
	},
}

func judgeProtected(p *Pass) *Finding {
	path := p.Expectation.Path
	page := p.Server.Page(path, web.Anonymous)
	f := judgePassword(p, path, page)
	if f == nil {
		f = failed("Without credentials, %s %s, and asks for no password.", path, page.Describe()).
			withFacts(page.Facts()...).
			withFound(fmt.Sprint("Status ", page.Status)).
			withEvidence(result.Evidence{URL: path})
	}
	if web.IsSuccess(page.Status) {
		f.harm = harmToWhole
	}
	f.Critical = path == "/" && !page.IsGone()
	return f
}

// hiddenBy is how a page stays out of search results.
type hiddenBy int

const (
	notHidden hiddenBy = iota
	byPassword
	byNoindex
	byBeingGone
)

func judgeHidden(p *Pass) *Finding {
	e := p.Expectation
	f, how := judgeHiddenPage(p, e.Path)
	if !e.WholeSite || f.Status != result.Pass {
		return f
	}
	linked := linkedPages(p)
	var doubt *Finding
	for _, path := range linked {
		objection := judgeLinkedPage(p, path)
		if objection != nil && objection.Status == result.Fail {
			return objection
		}
		doubt = cmp.Or(doubt, objection)
	}

	madeUp, madeUpHow := judgeHiddenPage(p, madeUpPageIn(e.Path))
	switch {
	case madeUp.Status != result.Pass:
		return madeUp
	case doubt != nil:
		return doubt
	case how != madeUpHow || how == byBeingGone:
		return unknown("%s %s That does not show that the site's other pages are hidden.", f.Message, madeUp.Message).
			withFacts(f.Facts, madeUp.Facts).
			withFix(`Put the whole site behind a password, or send "X-Robots-Tag: noindex" with every answer, ` +
				"error pages included.")
	case len(linked) > 0:
		return passed("%s A made-up page and a sample of %s are hidden too.", f.Message,
			words.Count(len(linked), "linked page")).withFacts(f.Facts)
	}
	return passed("%s So does a made-up page, so this holds for the whole site.", f.Message).withFacts(f.Facts)
}

// maxLinkedPages is the size of the sample of pages that a hidden site's first page links to.
const maxLinkedPages = 8

// linkedPages returns the sample. It takes one page from each folder before it takes a second, because
// folders often have templates of their own. With credentials, it can read the links behind a password.
func linkedPages(p *Pass) []string {
	root := p.Expectation.Path
	first := p.Server.Page(root, web.WithCredentials)
	if !first.IsShown() {
		return nil
	}
	var fromNewFolders, others []string
	folders := map[string]bool{}
	seen := map[string]bool{root: true, first.URL.RequestURI(): true}
	// The sign-in has to be open.
	for _, onTheWay := range p.Server.Page(root, web.Anonymous).URLs() {
		seen[onTheWay.EscapedPath()] = true
	}
	for _, reference := range first.Anchors.Links() {
		link := first.Resolve(first.URL, reference)
		if link == nil || !mayBeCopied(link, first) {
			continue
		}
		path := robots.Path(link.RequestURI())
		if seen[path] || !strings.HasPrefix(path, root) || !sideScripts.Verdict(path).Allowed {
			continue
		}
		seen[path] = true
		folder, _, _ := strings.Cut(strings.TrimPrefix(link.Path, "/"), "/")
		if folders[folder] {
			others = append(others, path)
			continue
		}
		folders[folder] = true
		fromNewFolders = append(fromNewFolders, path)
	}
	sample := slices.Concat(fromNewFolders, others)
	return sample[:min(len(sample), maxLinkedPages)]
}

// mayBeCopied reports whether a link's path may exist on the page's own host. A copy of a live
// site often still links to that site, which shares its domain or is its canonical.
func mayBeCopied(link *url.URL, page *web.Page) bool {
	isCanonicalHost := func(reference string) bool {
		canonical := page.Resolve(page.URL, reference)
		return canonical != nil && origin.SameHost(canonical.Hostname(), link.Hostname())
	}
	sharesDomain := registeredDomain(link.Hostname()) == registeredDomain(page.URL.Hostname())
	return sharesDomain || slices.ContainsFunc(page.Canonicals, isCanonicalHost)
}

// judgeLinkedPage returns nil if the page is hidden, or is another site's.
func judgeLinkedPage(p *Pass, path string) *Finding {
	page := p.Server.Page(path, web.Anonymous)
	if !origin.SameHost(page.URL.Hostname(), p.Site.Origin.Host) {
		return nil
	}
	// A copy of the live robots.txt blocks pages such as /cart. If they have the noindex, the site is still hidden.
	f, how := judgeHiddenPage(p, path)
	if f.Status == result.Pass || how == byNoindex {
		return nil
	}
	return f
}

// judgeHiddenPage also says how the page is hidden, if the finding is a pass.
func judgeHiddenPage(p *Pass, path string) (*Finding, hiddenBy) {
	page := p.Server.Page(path, web.Anonymous)
	agents := pageAgents(p)
	_, unrestricted := splitByNoindex(p, page, agents)
	password := judgePassword(p, path, page)
	switch {
	case password == nil:
	case password.Status == result.Fail && len(unrestricted) == 0:
		return judgeNoindexIsSeen(p, path, page, agents), byNoindex
	default:
		return password, byPassword
	}
	// For a whole site, a noindex on an error page says more than its status does.
	noindexCounts := p.Expectation.WholeSite && len(unrestricted) == 0
	switch {
	case page.IsGone() && !noindexCounts:
		return passed("%s %s.", thePage(path), page.Describe()).withFacts(path, page.Facts()), byBeingGone
	case !page.IsGone() && !web.IsSuccess(page.Status):
		return pageUnknown(p, path, page), notHidden
	case len(unrestricted) > 0:
		if f := unclearNoindex(p, path, page, unrestricted); f != nil {
			return f, notHidden
		}
		return lacksNoindex(p, path, page, unrestricted), notHidden
	}
	return judgeNoindexIsSeen(p, path, page, agents), byNoindex
}

func lacksNoindex(p *Pass, path string, page *web.Page, agents []robots.Agent) *Finding {
	block := firstBlocked(p, page.URLs(), agents, web.Anonymous)
	if block != nil && block.Status == result.Fail {
		return failed("%s is only disallowed: %s. "+
			"A blocked URL can still be listed in search results if anything links to it.",
			thePage(path), block.Message).
			withFacts("only disallowed", path, block.Facts).
			withFound("Only disallowed").
			withEvidence(block.Evidence...)
	}
	f := failed("%s can be listed in search results: without a password it %s, and has no noindex for %s.",
		thePage(path), page.Describe(), words.Agents(agents))
	f.Critical = p.Expectation.Path == "/" && p.losesSite(agents)
	return f.withFacts("open", path, page.Facts(), words.AgentNames(agents)).
		withHarm(harmToWhole).
		withFound("Open, with no noindex").
		withEvidence(result.Evidence{Agents: crawlers.Names(agents), URL: path})
}

// judgeNoindexIsSeen passes if the agents may fetch the page, and so see its noindex.
func judgeNoindexIsSeen(p *Pass, path string, page *web.Page, agents []robots.Agent) *Finding {
	noindex := page.Noindex(agents[0], p.Now)
	f := firstBlocked(p, page.URLs(), agents, web.Anonymous)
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
