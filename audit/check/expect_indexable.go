package check

import (
	"fmt"
	"net/http"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var indexableExpectations = []*Check{Indexable}

// Indexable is the expectation that a page can be listed.
var Indexable = &Check{
	ID:       "indexable",
	Severity: result.Error,
	Title:    "Cannot appear in search results",
	Expected: "The URL is allowed, ends in a 200 and carries no noindex",
	Why: "robots.txt is only half the story: a noindex tag or header, " +
		`such as WordPress's "Discourage search engines" setting, hides a page that crawlers may fetch.`,
	Fix: "Remove the noindex, the password or the rule that blocks the page, and make it answer 200.",
	// It does not need the file, because a page can fail even if the rules are unknown.
	Needs: NeedsServer,
	Run:   judgeIndexable,
	Expectation: &Expectation{
		Syntax:   policy.Syntax{Key: "indexable", Targets: policy.URLs, DefaultAgents: crawlers.SearchEngines},
		Describe: func(e *policy.Expectation) string { return thePage(e.Target) + " can be indexed by " + e.Who },
		Goal:     allowedGoal,
		WithoutServer: func(p *Pass) *Finding {
			if crawlable := proveAllowed(p); crawlable.Status == result.Fail {
				return crawlable
			}
			return nil
		},
	},
}

func judgeIndexable(p *Pass) *Finding {
	var crawlable *Finding
	if p.File == nil {
		crawlable = rulesUnknown(p.Robots)
	} else {
		crawlable = proveAllowed(p)
	}
	if crawlable.Status == result.Fail {
		return crawlable
	}

	e := p.Expectation
	page := p.Server.Page(e.Path, web.WithCredentials)
	agents := pageAgents(p)
	if f := unindexableAnswer(p, page, agents); f != nil {
		return f
	}
	if p.File == nil {
		return crawlable
	}
	if f := firstBlocked(p, page.URLs()[1:], agents, web.WithCredentials); f != nil {
		f.Message = fmt.Sprintf("%s redirects, and %s.", thePage(e.Path), f.Message)
		return f
	}
	if crawlable.Status == result.Unknown {
		return crawlable
	}

	hasCredentials := p.Site.Header != nil
	f := passed("%s can be indexed by %s: it is allowed, answers 200 and has no noindex.", thePage(e.Path), e.Who)
	if hasCredentials {
		f.Message += " That was seen with credentials, which crawlers do not have."
	}
	return f.withFacts(e.Identity, hasCredentials)
}

// unindexableAnswer judges the page's own answer. It returns nil if that can be indexed.
func unindexableAnswer(p *Pass, page *web.Page, agents []robots.Agent) *Finding {
	path := p.Expectation.Path
	if signIn := page.SignIn(); signIn != nil {
		return failed("%s redirects to a sign-in page, %s.", thePage(path), withoutQuery(signIn)).
			withFacts("sign-in", withoutQuery(signIn)).
			withHarm(harmByAnswer).
			withFound("A sign-in page").
			withEvidence(result.Evidence{URL: path})
	}
	if page.Failure != nil || page.IsRefusal() {
		return pageUnknown(p, path, page)
	}
	if !page.IsOK() || page.Status != http.StatusOK {
		f := failed("%s %s, so it cannot be indexed.", thePage(path), page.Describe())
		f.Critical = path == "/" && (page.IsServerError() || page.TooManyRedirects)
		return f.withFacts(page.Facts()...).
			withHarm(harmByAnswer).
			withFound(fmt.Sprint("Status ", page.Status)).
			withEvidence(result.Evidence{URL: path})
	}
	f := findNoindex(p, path, page, agents)
	if f != nil && f.Status == result.Fail {
		f.Fix = removeNoindex
	}
	return f
}
