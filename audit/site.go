package audit

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// auditSite fetches and judges one site. A panic costs only that site.
func (a *auditor) auditSite(site *policy.Site, server *web.Server) (audited result.Site, remarks siteRemarks) {
	clean := a.sanitizerFor(site)
	defer func() {
		if value := recover(); value != nil {
			audited, remarks = a.panickedSite(site, clean, value)
		}
	}()

	robotsTxt := loadRobotsTxt(site, server)
	fetched := a.describeFetch(site, robotsTxt, clean)
	clean = clean.withRules(robotsTxt.Text())
	j, usedWaivers := a.judge(site, server, robotsTxt, fetched.SHA256)

	remarks = siteRemarks{usedWaivers: usedWaivers}
	if check.OutageCheck(a.policy, site, robotsTxt) == check.RobotsUnreachable {
		remarks.unreachable = clean.message(robotsTxt.Describe())
	}
	return a.newSite(site, fetched, j, clean), remarks
}

func (a *auditor) panickedSite(site *policy.Site, clean sanitizer, value any) (result.Site, siteRemarks) {
	j := judgement{outcomes: []check.Outcome{check.Panicked(a.policy, value)}}
	clean.outcomes(j.outcomes)
	waivers := a.waiversFor(site)
	a.applyWaivers(waivers, j.outcomes, nil)
	// All the waivers count as used, because the panic may hide the findings that they are for.
	return a.newSite(site, result.Robots{State: result.Unreachable}, j, clean), siteRemarks{usedWaivers: waivers}
}

// loadRobotsTxt returns the robots.txt to judge.
func loadRobotsTxt(site *policy.Site, server *web.Server) *web.RobotsTxt {
	if site.LocalFile != nil {
		return web.LocalRobotsTxt(site.LocalFile.Text, nil)
	}
	return server.RobotsTxt(site.Origin, web.WithCredentials)
}

func (a *auditor) describeFetch(site *policy.Site, robotsTxt *web.RobotsTxt, clean sanitizer) result.Robots {
	fetched := result.Robots{State: robotsTxt.State, HTTPStatus: robotsTxt.Status}
	if site.LocalFile != nil {
		fetched.File = words.Visible(site.LocalFile.Path)
	}
	if robotsTxt.URL != nil {
		fetched.URL = clean.url(robotsTxt.URL.String())
	}
	for _, hop := range robotsTxt.Redirects {
		fetched.Redirects = append(fetched.Redirects, result.Hop{URL: clean.url(hop.URL), Status: hop.Status})
	}
	if robotsTxt.State == result.Found {
		fetched.SHA256 = a.files.add(clean.withRules(robotsTxt.Text()).redact(robotsTxt.Text()))
	}
	return fetched
}

// judgement is what the checks say about a site, in text that is safe to show.
type judgement struct {
	outcomes   []check.Outcome
	notChecked []string
	access     []result.Access
}

// judge runs the checks and applies the waivers. digest is that of the file, or empty if the site has none.
func (a *auditor) judge(
	site *policy.Site, server *web.Server, robotsTxt *web.RobotsTxt, digest string,
) (j judgement, usedWaivers []*policy.Waiver) {
	clean := a.sanitizerFor(site).withRules(robotsTxt.Text())
	input := check.Input{Policy: a.policy, Site: site, Robots: robotsTxt, Server: server, Now: a.now}
	checker := check.NewChecker(input)

	judgeRules := func() judgement {
		outcomes, notChecked := checker.CheckRules()
		clean.outcomes(outcomes)
		return judgement{outcomes: outcomes, notChecked: notChecked, access: accessOf(robotsTxt.File)}
	}
	if isCacheable(site, robotsTxt) {
		j = a.cache.get(digest, site.Expect, judgeRules)
	} else {
		j = judgeRules()
	}
	checker.NameSite(j.outcomes)
	outcomes, notChecked := checker.CheckSite(j.outcomes)
	clean.outcomes(outcomes)
	j.outcomes = append(j.outcomes, outcomes...)
	j.notChecked = append(j.notChecked, notChecked...)

	waivers := a.waiversFor(site)
	usedWaivers = a.applyWaivers(waivers, j.outcomes, checker)
	if robotsTxt.File == nil {
		usedWaivers = waivers // the outage may hide the findings that they are for
	}
	return j, usedWaivers
}

// newSite gives each result its ID and signature, and settles the site's status.
func (a *auditor) newSite(site *policy.Site, fetched result.Robots, j judgement, clean sanitizer) result.Site {
	key := site.Key()
	results := make([]result.Result, len(j.outcomes))
	for i := range j.outcomes {
		outcome := &j.outcomes[i]
		results[i] = outcome.Result
		results[i].ID = result.NewID(key, outcome.Identity())
		results[i].Signature = signatureOf(outcome.Facts, site, clean)
	}
	audited := result.Site{
		Site:       words.Visible(site.Name()),
		Status:     result.StatusOf(results),
		Robots:     fetched,
		Results:    results,
		Changes:    []result.Change{},
		Access:     j.access,
		NotChecked: slices.Concat(j.notChecked, a.disabled),
	}
	audited.SetLabels(site.Labels)
	if site.IsCandidate() {
		audited.Candidate = result.CandidateMark
	}
	if key != audited.Site {
		audited.Key = key
	}
	return audited
}

// signatureOf leaves the site's own origin out of the facts, so that the same
// fault of each site's /sitemap.xml has the same signature.
func signatureOf(facts []string, site *policy.Site, clean sanitizer) string {
	own := site.Origin.String()
	shared := make([]string, len(facts))
	for i, fact := range facts {
		shared[i] = clean.redact(fact)
		if !site.Origin.IsZero() {
			shared[i] = strings.ReplaceAll(shared[i], own, "")
		}
	}
	return result.NewSignature(shared...)
}
