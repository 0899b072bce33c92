package check

import (
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var indexableExpectations = []*Check{Indexable}

// Indexable is the expectation that a page can be listed.
var Indexable = &Check{
	ID:       "indexable",
	Severity: result.Error,
	Title:    "A page cannot appear in search results",
	Effect:   "People who search will not find these pages.",
	Expected: "The URL, or each in a file, is allowed at every step, and ends on this site in a 200 without a noindex",
	Why: "robots.txt is only half the story: a noindex tag or header, " +
		`such as WordPress's "Discourage search engines" setting, hides a page that crawlers may fetch.`,
	Fix: "Remove the noindex, the password or the rule that blocks the page, and make it answer 200.",
	// It does not need the file, because a page can fail even if the rules are unknown.
	Needs: NeedsServer,
	Run:   judgeIndexable,
	Expectation: &Expectation{
		Syntax: policy.Syntax{
			Key:           "indexable",
			Targets:       policy.URLs,
			DefaultAgents: crawlers.SearchEngines,
			Options:       []string{policy.OptionExcept, policy.OptionSample},
			Lists:         policy.WholeList,
		},
		OfList:   indexableList,
		Describe: func(e *policy.Expectation) string { return thePage(e.Target) + " can be indexed by " + e.Who },
		Fault:    faultOfSubject("cannot appear in search results"),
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
	e := p.Expectation
	if e.List != nil {
		return judgeKeyURLs(p)
	}
	var crawlable *Finding
	if p.File == nil {
		crawlable = rulesUnknown(p.Robots)
	} else {
		crawlable = proveAllowed(p)
	}
	if crawlable.Status == result.Fail {
		return crawlable
	}

	page := p.Server.Page(e.Path, web.WithCredentials)
	f := gravest(findUnindexable(p, e.Path, page, pageAgents(p)), crawlable)
	if f.Status != result.Pass {
		return f
	}
	f = passed("%s can be indexed by %s: it is allowed, answers 200 and has no noindex.", thePage(e.Path), e.Who)
	f.Message += credentialsCaveat(p)
	return f.withFacts(e.Identity, p.Site.Header != nil)
}

// credentialsCaveat returns a sentence to add to a message, or "".
func credentialsCaveat(p *Pass) string {
	if p.Site.Header == nil {
		return ""
	}
	return " That was seen with credentials, which crawlers do not have."
}
