package check

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// This file follows many URLs, for "indexable" on key URLs and for "sitemap: indexable".

// listedURL is one of those URLs, and how it fared.
type listedURL struct {
	url   *url.URL
	path  string // as robots.txt sees it
	value int
	page  *web.Page // nil if robots.txt blocks it
	fault *Finding  // nil if it can be indexed
}

// followURLs requests and judges the URLs. Like a crawler, it requests none that robots.txt blocks.
func followURLs(p *Pass, urls []*listedURL, agents []robots.Agent) {
	var open []*listedURL
	var addresses []*url.URL
	for _, u := range urls {
		u.fault = findBlockedStart(p, u, agents)
		if u.fault == nil || u.fault.Status != result.Fail {
			open = append(open, u)
			addresses = append(addresses, u.url)
		}
	}
	for i, page := range p.Server.Pages(addresses) {
		u := open[i]
		u.page = page
		u.fault = gravest(findUnindexable(p, u.path, page, agents), u.fault)
	}
}

// findBlockedStart returns nil if the agents may fetch the URL itself.
func findBlockedStart(p *Pass, u *listedURL, agents []robots.Agent) *Finding {
	if !hasOwnRules(p, web.OriginOf(u.url)) {
		f := firstBlocked(p, []*url.URL{u.url}, agents, web.WithCredentials)
		if f != nil {
			f.Message = fmt.Sprintf("%s is on %s, and %s.", thePage(u.path), u.url.Host, f.Message)
			f.reason = words.Capital(f.reason)
		}
		return f
	}
	one := *p
	one.Expectation = &policy.Expectation{
		Target: u.path,
		Path:   u.path,
		Exact:  true,
		Agents: crawlers.Selection{Agents: agents},
	}
	return newProof(&one, true).objection()
}

// isShown reports whether the URL was requested, and ended in a page that is no error or sign-in.
func (u *listedURL) isShown() bool { return u.page != nil && u.page.IsShown() }

// isRedirected reports whether the URL was requested, and led to another.
func (u *listedURL) isRedirected() bool { return u.page != nil && len(u.page.Redirects) > 0 }

// warn gives the URL a warning, unless it has a fault that is as grave. The clause follows the URL in a sentence.
func (u *listedURL) warn(reason, clause, fix string) {
	f := failed("%s %s.", thePage(u.path), clause).
		withFacts(reason, u.path).
		withSeverity(result.Warning).
		withFound(reason).
		withFix(fix).
		withEvidence(result.Evidence{URL: u.path})
	u.fault = gravest(u.fault, f)
}

// hasTemporaryRedirect reports whether a redirect on the way tells search engines to keep the old URL.
func (u *listedURL) hasTemporaryRedirect() bool {
	temporary := []int{http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect}
	return u.page != nil && slices.ContainsFunc(u.page.Redirects, func(hop result.Hop) bool {
		return slices.Contains(temporary, hop.Status)
	})
}

// failedURL is the URL's row in the reports. It must have a fault.
func (u *listedURL) failedURL(unit string) result.FailedURL {
	row := result.FailedURL{URL: u.url.String(), Reason: u.fault.shortReason(), Value: u.value, Unit: unit}
	row.Level = u.fault.level()
	if u.page != nil {
		row.Status = u.page.Status
	}
	if u.isRedirected() {
		row.FinalURL = u.page.URL.String()
		if u.page.SignIn() != nil {
			row.FinalURL = withoutQuery(u.page.URL)
		}
		if next := withoutQuery(u.page.URLs()[1]); next != withoutQuery(u.page.URL) {
			row.Via = next
		}
	}
	return row
}
