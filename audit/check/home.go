package check

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This file decides whether a site's home page is requested without an expectation that asks for it.

// wantsHome reports whether the policy gives a reason to look at the site's home page.
func wantsHome(p *policy.Policy, site *policy.Site) bool {
	if site.LocalFile != nil || isAlias(site) || len(enginesNotClosedOut(site, p.Engines())) == 0 {
		return false
	}
	return slices.ContainsFunc(table, func(c *Check) bool { return c.Needs.Has(NeedsHome) && p.Enabled(c.ID) })
}

// HomePage returns the page for the checks that need it, or nil if there is none for them.
// During an outage of robots.txt it makes no request, so that an outage stays one finding.
func HomePage(p *policy.Policy, site *policy.Site, robotsTxt *web.RobotsTxt, server *web.Server) *web.Page {
	if server == nil || robotsTxt.File == nil || !wantsHome(p, site) {
		return nil
	}
	return server.Page("/", web.WithCredentials)
}

// enginesNotClosedOut returns the search engines that no expectation wants the site to be closed to.
func enginesNotClosedOut(site *policy.Site, engines []robots.Agent) []robots.Agent {
	engines = slices.Clone(engines)
	for _, e := range site.Expect {
		if !isAboutRoot(e) {
			continue
		}
		if closes := KindOf(e).Closes; closes != nil {
			engines = slices.DeleteFunc(engines, func(engine robots.Agent) bool { return closes(e, engine) })
		}
	}
	return engines
}

func isAboutRoot(e *policy.Expectation) bool { return e.Path == "/" || e.Path == "/*" || e.Path == "*" }
