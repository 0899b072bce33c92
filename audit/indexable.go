package audit

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var indexable = kind{
	Doc: lint.Doc{
		ID: "indexable", Title: "Cannot appear in search results",
		Expected: "The URL is allowed, ends in a 200 and carries no noindex",
		Why:      "robots.txt is only half the story: a noindex tag or header, such as WordPress's \"Discourage search engines\" setting, hides a page that crawlers may fetch.",
		Fix:      "Remove the noindex, the password or the rule that blocks the page, and make it answer 200.",
	},
	syntax:   config.Syntax{Targets: config.URLs, Agents: crawlers.SearchEngines},
	expected: func(e *config.Expectation) string { return thePage(e.Target) + " can be indexed by " + e.Who },
	judge:    (*visit).judgeIndexable,
	goal:     func(e *config.Expectation) repair.Goal { return goalOf(e, true) },
}

func (v *visit) judgeIndexable(e *config.Expectation) *Result {
	crawlable := v.prove(e, true)
	if crawlable.Status == Fail {
		return crawlable
	}
	if r := v.noServer(); r != nil {
		return r
	}
	p, agents, at := v.page(e.Path, false), e.Agents.Among(v.pageAgents()), lint.Evidence{URL: e.Path}
	switch {
	case p.Failure != nil || p.TurnedAway():
		return v.unseen(e.Path, p)
	case p.SignIn() != nil:
		return failed("A sign-in page", "%s redirects to a sign-in page, %s.", thePage(e.Path), withoutQuery(p.SignIn())).with(at)
	case p.Status != http.StatusOK:
		return failed(fmt.Sprint("Status ", p.Status), "%s %s, so it cannot be indexed.", thePage(e.Path), p.Describe()).with(at)
	}
	if shut := slices.DeleteFunc(slices.Clone(agents), func(a robots.Agent) bool { return p.Noindex(a, v.now) == "" }); len(shut) > 0 {
		at.Agents = crawlers.Names(shut)
		return failed("noindex", "%s has %s, which keeps it out of the results of %s.", thePage(e.Path), p.Noindex(shut[0], v.now), words.Agents(shut)).with(at).
			advise("Remove the noindex. In WordPress, untick \"Discourage search engines\" under Settings, Reading.")
	}
	if crawlable.Status != Pass {
		return crawlable
	}
	if barred := v.barrier(p, agents, false); barred != nil {
		barred.Message = fmt.Sprintf("%s redirects, and %s.", thePage(e.Path), barred.Message)
		return barred
	}
	r := passed("%s can be indexed by %s: it is allowed, answers 200 and has no noindex.", thePage(e.Path), e.Who)
	if v.session.HasSecrets() {
		r.Message += " That was seen with credentials, which crawlers do not have."
	}
	return r
}

// pageAgents is what "all" means for a page, whose tags may name any crawler.
func (v *visit) pageAgents() []robots.Agent {
	return crawlers.Union(slices.Clone(v.everyone()), crawlers.Where(func(c crawlers.Crawler) bool { return len(c.Tokens) == 1 }))
}

// unseen is the result for a page that gave no answer that crawlers would get too.
func (v *visit) unseen(path string, p *page.Page) *Result {
	r := unknown("%s %s, so what crawlers see there is unknown.", thePage(path), p.Describe()).with(lint.Evidence{URL: path}).
		advise("Open the page in a browser. If a firewall is in the way, exempt this machine's address.")
	if p.TurnedAway() && v.own.State == fetch.Refused || p.Status >= http.StatusInternalServerError && v.own.State == fetch.ServerError ||
		p.Failure != nil && v.own.State == fetch.Unreachable {
		return v.blame(r)
	}
	return r
}

// barrier reports, in a clause, the first step on the way to the page that a
// robots.txt blocks for one of the agents or that is unknown. It is nil if none is.
func (v *visit) barrier(p *page.Page, agents []robots.Agent, anonymous bool) *Result {
	var steps []*url.URL
	for _, hop := range p.Redirects {
		steps = append(steps, lint.AbsoluteURL(hop.URL))
	}
	for _, step := range append(steps, p.URL) {
		rules := v.governing(step, anonymous)
		if rules.file == nil {
			r := unknown("the robots.txt of %s %s, so it is unknown whether crawlers may fetch it", step.Host, rules.Describe())
			if rules.Response == v.own.Response {
				return v.blame(r)
			}
			return r
		}
		path := robots.Path(step.RequestURI())
		for _, audience := range rules.file.Audiences(agents) {
			verdict := audience.Rules.Verdict(path)
			if verdict.Allowed {
				continue
			}
			evidence, where := lint.Witness(audience.Agents, path, verdict), ""
			if rules.Text != v.own.Text {
				evidence.Line, where = 0, " in the robots.txt of "+step.Host
			}
			return failed("Blocked by robots.txt", "%s%s blocks %s for %s", lint.Cite(verdict.Rule), where, path, words.Agents(audience.Agents, rules.file)).with(evidence)
		}
	}
	return nil
}

// withoutQuery drops the tokens that sign-in URLs carry, which differ on every run.
func withoutQuery(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }

// thePage starts a sentence about a URL.
func thePage(url string) string { return words.Capital(pageName(url)) }
