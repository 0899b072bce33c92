package audit

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var hidden = kind{
	Doc: lint.Doc{
		ID: "hidden", Title: "Can turn up in search results, but should not",
		Expected: "The URL needs a password, is gone, or has a noindex that crawlers may see",
		Why:      "Disallow stops crawling, not listing: a blocked URL that others link to can still appear in results, and a noindex behind a Disallow is never read.",
		Fix:      "Put the page behind a password. Or give it a noindex (\"X-Robots-Tag: noindex\") and let crawlers fetch it. robots.txt cannot do this.",
	},
	syntax: config.Syntax{Targets: config.URLs, Agents: crawlers.SearchEngines, Options: []string{"status", "whole_site"}},
	expected: func(e *config.Expectation) string {
		if e.WholeSite {
			return "The whole site stays out of search results"
		}
		return thePage(e.Target) + " stays out of search results"
	},
	judge:        (*visit).judgeHidden,
	excuses:      func(r *Result, engine robots.Agent, _ bool) bool { return r.of.Agents.Covers(engine) },
	beyondRobots: true,
}

var protected = kind{
	Doc: lint.Doc{
		ID: "protected", Title: "Open without a password",
		Expected: "Without credentials, the URL answers 401 or 403, or redirects to a sign-in",
		Why:      "robots.txt is a request, not a lock. Anyone can read it, and not every crawler obeys it.",
		Fix:      "Require a password on the server. robots.txt cannot do this.",
	},
	syntax:       config.Syntax{Targets: config.URLs, Options: []string{"status"}},
	expected:     func(e *config.Expectation) string { return thePage(e.Target) + " needs a password" },
	judge:        (*visit).judgeProtected,
	excuses:      func(*Result, robots.Agent, bool) bool { return true },
	beyondRobots: true,
}

// locked judges the answers that are about a password. It is nil for others.
func (v *visit) locked(e *config.Expectation, path string, p *page.Page) *Result {
	switch {
	case p.Firewall != "" || p.Failure != nil || p.Status == http.StatusTooManyRequests || p.Status >= http.StatusInternalServerError:
		return v.unseen(path, p)
	case p.SignIn() != nil:
		return passed("Without credentials, %s redirects to a sign-in page, %s.", path, withoutQuery(p.SignIn()))
	case p.Status == http.StatusForbidden && e.Status != p.Status && !v.served(v.site.Origin, true).State.Known():
		r := v.unseen(path, p)
		r.Message = fmt.Sprintf("%s answers 403, but robots.txt could not be read either, so the refusal may be aimed at this auditor alone. If every outsider gets it, say so in a config with \"status: 403\".", thePage(path))
		return r
	case p.Status == http.StatusUnauthorized || p.Status == http.StatusForbidden:
		return passed("Without credentials, %s %s.", path, p.Describe())
	}
	return nil
}

func (v *visit) judgeProtected(e *config.Expectation) *Result {
	if r := v.noServer(); r != nil {
		return r
	}
	p := v.page(e.Path, true)
	if r := v.locked(e, e.Path, p); r != nil {
		return r
	}
	return failed(fmt.Sprint("Status ", p.Status), "Without credentials, %s %s, and asks for no password.", e.Path, p.Describe()).with(lint.Evidence{URL: e.Path})
}

// concealment is the means by which a page stays out of search results.
type concealment int

const (
	exposed concealment = iota
	byPassword
	byNoindex
	byAbsence
)

// madeUpPath is a page that no site has, so its answer is the site's general one.
const madeUpPath = "robotsaudit-made-up-page"

func (v *visit) judgeHidden(e *config.Expectation) *Result {
	if r := v.noServer(); r != nil {
		return r
	}
	r, means := v.conceal(e, e.Path)
	if !e.WholeSite || r.Status != Pass {
		return r
	}
	other, otherMeans := v.conceal(e, strings.TrimSuffix(e.Path, "/")+"/"+madeUpPath)
	switch {
	case other.Status != Pass:
		return other
	case means != otherMeans || means == byAbsence:
		return unknown("%s %s That does not show that the site's other pages are hidden.", r.Message, other.Message).
			advise("Put the whole site behind a password, or send \"X-Robots-Tag: noindex\" with every answer, error pages included.")
	}
	return passed("%s So does a made-up page, so this holds for the whole site.", r.Message)
}

func (v *visit) conceal(e *config.Expectation, path string) (*Result, concealment) {
	p := v.page(path, true)
	if r := v.locked(e, path, p); r != nil {
		return r, byPassword
	}
	agents := e.Agents.Among(v.pageAgents())
	open := slices.DeleteFunc(slices.Clone(agents), func(a robots.Agent) bool { return p.Noindex(a, v.now) != "" })
	gone := p.Status == http.StatusNotFound || p.Status == http.StatusGone
	switch {
	case gone && (len(open) > 0 || !e.WholeSite):
		return passed("%s %s.", thePage(path), p.Describe()), byAbsence
	case !gone && p.Status/100 != 2:
		return v.unseen(path, p), exposed
	case len(open) > 0:
		if barred := v.barrier(p, open, true); barred != nil && barred.Status == Fail {
			return failed("Only disallowed", "%s is only disallowed: %s. A blocked URL can still be listed in search results if anything links to it.", thePage(path), barred.Message).with(barred.Evidence...), exposed
		}
		return failed("Open, with no noindex", "%s %s without a password and has no noindex for %s, so it can be listed in search results.", thePage(path), p.Describe(), words.Agents(open)).
			with(lint.Evidence{Agents: crawlers.Names(open), URL: path}), exposed
	}
	noindex := p.Noindex(agents[0], v.now)
	barred := v.barrier(p, agents, true)
	switch {
	case barred == nil:
		return passed("%s has %s, and crawlers may fetch it to see that.", thePage(path), noindex), byNoindex
	case barred.Status == Fail:
		return failed("noindex behind a Disallow", "%s has %s, but crawlers never see it, because %s. The bare URL can still be listed.", thePage(path), noindex, barred.Message).
			with(barred.Evidence...).advise("Remove the Disallow, so that crawlers can read the noindex. Or put the page behind a password."), exposed
	}
	barred.Message = fmt.Sprintf("%s has %s, but %s.", thePage(path), noindex, barred.Message)
	return barred, exposed
}
