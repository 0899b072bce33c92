package check

import (
	"net/url"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

var redirectExpectations = []*Check{redirectsTo}

const redirectsToKey = "redirects_to"

var redirectsTo = &Check{
	ID:       redirectsToKey,
	Severity: result.Error,
	Title:    "An old or second domain does not redirect to its site",
	Effect:   "Visitors and links that use this domain are lost.",
	Expected: "The home page and robots.txt redirect to that site",
	Why: "An old or misspelled domain passes its visitors and its ranking on only while it redirects. " +
		"If it stops, they are lost, or the same pages are listed twice.",
	Fix:   "Redirect every URL of the alias to the same path on the site, with status 301, /robots.txt included.",
	Needs: NeedsServer,
	Run:   judgeAlias,
	Expectation: &Expectation{
		Syntax:       policy.Syntax{Key: redirectsToKey, Targets: policy.Sites},
		Describe:     func(e *policy.Expectation) string { return "The site redirects to " + e.Site.Host },
		BeyondRobots: true,
	},
}

// isAlias reports whether the site is only meant to lead to another.
func isAlias(site *policy.Site) bool {
	return slices.ContainsFunc(site.Expect, func(e *policy.Expectation) bool { return e.Key == redirectsToKey })
}

func isAliasOf(site *policy.Site, host string) bool {
	return slices.ContainsFunc(site.Expect, func(e *policy.Expectation) bool {
		return e.Key == redirectsToKey && origin.SameHost(e.Site.Host, host)
	})
}

func judgeAlias(p *Pass) *Finding {
	target := p.Expectation.Site
	home := p.Server.Page("/", web.WithCredentials)
	// The site itself may send visitors on to a sign-in.
	reachesTarget := func(u *url.URL) bool { return isAliasTarget(p, u) }
	arrives := reachesTarget(home.URL) || home.SignIn() != nil && slices.ContainsFunc(home.URLs(), reachesTarget)
	// An API host has no home page, and its alias is still right.
	leadsToMissingPage := home.IsGone() && home.URL.Path != "/"
	switch {
	case home.Parking != "" && p.Robots.Parking == "":
		return aliasFails(target, "the home page", home.Response)
	case home.Failure != nil && home.SignIn() == nil, !arrives && home.IsRefusal():
		return pageUnknown(p, "/", home)
	case !arrives:
		return aliasFails(target, "the home page", home.Response)
	case home.Parking != "" || home.TooManyRedirects || home.IsServerError() || leadsToMissingPage:
		return failed("Visitors of this alias get no page: the home page %s.", home.Describe()).
			withFacts("broken", home.Facts()).
			withFound("A redirect to a page that does not work").
			withFix("Repair the page that the redirect leads to, or correct the redirect.").
			withEvidence(result.Evidence{URL: "/"})
	}

	robotsTxt := p.Server.RobotsTxt(p.Site.Origin, web.WithCredentials)
	switch {
	case slices.ContainsFunc(robotsTxt.URLs(), reachesTarget):
		return passed("The home page and robots.txt redirect to %s.", target.Host).withFacts(target)
	case robotsTxt.Failure != nil || robotsTxt.IsRefusal():
		return rulesUnknown(robotsTxt)
	}
	return aliasFails(target, "robots.txt", robotsTxt.Response)
}

func aliasFails(target origin.Origin, what string, response *web.Response) *Finding {
	return failed("This alias does not lead to %s: %s %s.", target.Host, what, response.Describe()).
		withFacts(target, what, response.Facts()).
		withFound("No redirect to " + target.Host)
}

// isAliasTarget accepts the target's www twin too, unless that is the alias itself.
func isAliasTarget(p *Pass, u *url.URL) bool {
	alias, target := p.Site.Origin, p.Expectation.Site
	at, err := origin.Of(u)
	switch {
	case err != nil || at == alias:
		return false
	case at.Host == alias.Host:
		return at == target
	}
	return origin.SameHost(at.Host, target.Host)
}
