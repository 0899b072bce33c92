package check

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This file judges one fetched page, for "indexable" and for "sitemap: indexable".

// findUnindexable returns the gravest reason why a URL that may be fetched cannot be indexed, or nil.
func findUnindexable(p *Pass, path string, page *web.Page, agents []robots.Agent) *Finding {
	if signIn := page.SignIn(); signIn != nil {
		return failed("%s redirects to a sign-in page, %s.", thePage(path), withoutQuery(signIn)).
			withFacts("sign-in", withoutQuery(signIn)).
			withHarm(harmByAnswer).
			withFound("A sign-in page").
			withReason("Redirects to a sign-in page").
			withEvidence(result.Evidence{URL: path})
	}
	// The other host comes first, because a page that is sent to a stranger is lost whatever the stranger answers.
	elsewhere := findPageElsewhere(p, path, page)
	if f := unindexableAnswer(p, path, page); f != nil {
		return gravest(elsewhere, f)
	}
	noindex := findNoindex(p, path, page, agents)
	if noindex != nil && noindex.Status == result.Fail {
		noindex.withFix(removeNoindex).withReason("Has a noindex")
	}
	return gravest(elsewhere, noindex, findBlockedStep(p, path, page, agents), findBlank(path, page))
}

// unindexableAnswer judges how the request ended. It returns nil for a 200.
func unindexableAnswer(p *Pass, path string, page *web.Page) *Finding {
	if page.Failure != nil || page.IsRefusal() {
		return pageUnknown(p, path, page).withReason(reasonOfAnswer(page))
	}
	if page.IsOK() && page.Status == http.StatusOK {
		return nil
	}
	f := failed("%s %s, so it cannot be indexed.", thePage(path), page.Describe())
	f.Critical = path == "/" && (page.IsServerError() || page.TooManyRedirects)
	return f.withFacts(page.Facts()...).
		withHarm(harmByAnswer).
		withFound(fmt.Sprint("Status ", page.Status)).
		withReason(reasonOfAnswer(page)).
		withEvidence(result.Evidence{URL: path})
}

// reasonOfAnswer is [web.Response.Describe] without what differs from URL to URL.
func reasonOfAnswer(page *web.Page) string {
	switch {
	case page.Failure != nil:
		return words.Capital(page.Failure.Kind())
	case page.IsStandIn() || page.TooManyRedirects:
		return words.Capital(page.Describe())
	}
	status := strings.TrimSpace(fmt.Sprint(page.Status, " ", http.StatusText(page.Status)))
	if len(page.Redirects) > 0 {
		return "Redirects to a " + status
	}
	return "Answers " + status
}

// findBlockedStep asks the robots.txt of each host that the page's redirects lead to or through.
func findBlockedStep(p *Pass, path string, page *web.Page, agents []robots.Agent) *Finding {
	if p.File == nil { // the outage is reported already
		return nil
	}
	f := firstBlocked(p, page.URLs()[1:], agents, web.WithCredentials)
	if f == nil {
		return nil
	}
	f.Message = fmt.Sprintf("%s redirects, and %s.", thePage(path), f.Message)
	return f.withReason("Redirects, and " + f.reason)
}

func findBlank(path string, page *web.Page) *Finding {
	if !page.IsBlank {
		return nil
	}
	return failed("Search engines have nothing to list: %s is empty.", pageName(path)).
		withFacts("blank", path).
		withSeverity(result.Warning).
		withFound("An empty page").
		withFix("Look for an error in the server's log.").
		withEvidence(result.Evidence{URL: path})
}

// level is the level that the finding has if its expectation is an error.
func (f *Finding) level() result.Level {
	r := result.Result{Status: f.Status, Severity: cmp.Or(f.Severity, result.Error)}
	return r.Level()
}

// gravest returns the first finding of the worst level. It skips those that are nil, and returns nil if all are.
func gravest(findings ...*Finding) *Finding {
	var worst *Finding
	for _, f := range findings {
		if f != nil && (worst == nil || f.level() < worst.level()) {
			worst = f
		}
	}
	return worst
}
