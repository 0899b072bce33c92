package audit

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/access"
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

	robotsTxt := a.loadRobotsTxt(site, server)
	home := check.HomePage(a.policy, site, robotsTxt, server)
	if home != nil && home.Parking != "" {
		robotsTxt = robotsTxt.ParkedBy(home.Parking)
	}
	fetched := a.describeFetch(site, robotsTxt, clean)
	clean = clean.withRules(robotsTxt.Text())
	isDown := check.IsDown(a.policy, site, robotsTxt, home)
	history, err := a.historyOf(site, fetched, clean.redact(robotsTxt.Text()), isDown)
	if err != nil {
		return result.Site{}, siteRemarks{err: err}
	}
	input := check.Input{Site: site, Server: server, Robots: robotsTxt, Home: home, History: history}
	checker, j, usedWaivers := a.judge(input, fetched.SHA256)
	j.addPatch(checker, clean)

	remarks = siteRemarks{usedWaivers: usedWaivers}
	if check.OutageCheck(a.policy, site, robotsTxt) == check.RobotsUnreachable {
		remarks.unreachable = clean.message(robotsTxt.Describe())
	}
	audited = a.newSite(site, fetched, j, clean)
	audited.Down = isDown
	return audited, remarks
}

func (a *auditor) panickedSite(site *policy.Site, clean sanitizer, value any) (result.Site, siteRemarks) {
	j := judgement{Outcomes: []check.Outcome{check.Panicked(a.policy, value)}}
	clean.outcomes(j.Outcomes)
	waivers := a.waiversFor(site)
	a.applyWaivers(waivers, j.Outcomes, nil)
	// All the waivers count as used, because the panic may hide the findings that they are for.
	return a.newSite(site, result.Robots{State: result.Unreachable}, j, clean), siteRemarks{usedWaivers: waivers}
}

// loadRobotsTxt returns the robots.txt to judge.
func (a *auditor) loadRobotsTxt(site *policy.Site, server *web.Server) *web.RobotsTxt {
	if site.LocalFile == nil {
		return server.RobotsTxt(site.Origin, web.WithCredentials)
	}
	local := web.LocalRobotsTxt(site.LocalFile.Text, nil)
	if a.policy.Enabled(check.NotRobots.ID) {
		return local.UnlessSource()
	}
	return local
}

func (a *auditor) describeFetch(site *policy.Site, robotsTxt *web.RobotsTxt, clean sanitizer) result.Robots {
	fetched := result.Robots{State: robotsTxt.State, HTTPStatus: robotsTxt.Status}
	fetched.Read = a.now.Add(time.Since(a.began)).Truncate(time.Second)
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
		fetched.WebPage = check.IsWebPage(robotsTxt.File)
		fetched.SHA256 = a.files.add(clean.withRules(robotsTxt.Text()).redact(robotsTxt.Text()))
	}
	return fetched
}

// judgement is what the checks say about a site, in text that is safe to show.
type judgement struct {
	check.Judgement
	matrix      access.Row
	ai          *result.AI // nil if the rules are unknown
	sharedPatch *sharedPatch
	patch       string
}

// judge runs the checks, applies the waivers, and returns those that it used. digest is that of the file,
// or empty if the site has none.
func (a *auditor) judge(input check.Input, digest string) (checker *check.Checker, j judgement, used []*policy.Waiver) {
	input.Policy = a.policy
	input.Public = a.public
	input.Now = a.now
	site, robotsTxt := input.Site, input.Robots
	clean := a.sanitizerFor(site).withRules(robotsTxt.Text())
	checker = check.NewChecker(input)

	judgeRules := func() judgement {
		rules := checker.CheckRules()
		clean.outcomes(rules.Outcomes)
		ofRules := judgement{Judgement: rules, sharedPatch: &sharedPatch{}}
		if robotsTxt.File != nil {
			ofRules.matrix = access.RowOf(robotsTxt.File)
			ofRules.ai = access.AI(robotsTxt.File)
			clean.lines(ofRules.ai.Signals)
		}
		return ofRules
	}
	if isCacheable(site, robotsTxt) {
		j = a.cache.get(digest, site.Expect, judgeRules)
	} else {
		j = judgeRules()
	}
	checker.NameSite(j.Outcomes)
	checker.AdviseOnStaging(j.Outcomes)
	rest := checker.CheckSite(j.Outcomes)
	clean.outcomes(rest.Outcomes)
	j.Add(rest)

	waivers := a.waiversFor(site)
	used = a.applyWaivers(waivers, j.Outcomes, checker)
	if robotsTxt.File == nil || len(j.Unseen) > 0 || site.Offline {
		used = waivers // the outage may hide the findings that they are for
	}
	return checker, j, used
}

// resultsOf gives each outcome's result its ID and signature.
func (a *auditor) resultsOf(site *policy.Site, outcomes []check.Outcome, clean sanitizer) []result.Result {
	key := a.keyOf(site)
	results := make([]result.Result, len(outcomes))
	for i := range outcomes {
		outcome := &outcomes[i]
		results[i] = outcome.Result
		results[i].ID = result.NewID(key, outcome.Identity())
		results[i].Signature = signatureOf(outcome.Facts, site, clean)
		if outcome.Result.Status != result.Pass {
			results[i].Mistake = results[i].Signature
		}
		if outcome.Facts != nil && outcome.Details != nil {
			results[i].Signature = signatureOf(slices.Concat(outcome.Facts, outcome.Details), site, clean)
		}
	}
	return results
}

func (a *auditor) newSite(site *policy.Site, fetched result.Robots, j judgement, clean sanitizer) result.Site {
	results := a.resultsOf(site, j.Outcomes, clean)
	audited := result.Site{
		Site:         words.Visible(site.Name()),
		Status:       result.StatusOf(results),
		Robots:       fetched,
		Results:      results,
		Changes:      []result.Change{},
		Access:       j.matrix.Degrees,
		MostlyClosed: j.matrix.MostlyClosed,
		AI:           j.ai,
		Patch:        j.patch,
		NotChecked:   slices.Concat(j.NotChecked, a.disabled),
		Unseen:       j.Unseen,
	}
	audited.SetLabels(a.policy.ShownLabels(site.Labels))
	for _, label := range site.LeftOut {
		audited.LeftOut = append(audited.LeftOut, words.Visible(label))
	}
	if site.IsCandidate() {
		audited.Candidate = result.CandidateMark
	}
	if key := a.keyOf(site); key != audited.Site {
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
