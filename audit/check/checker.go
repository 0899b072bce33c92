package check

import (
	"slices"
	"sync"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Input is a site, and the robots.txt to judge it by.
type Input struct {
	Policy  *policy.Policy
	Site    *policy.Site
	Robots  *web.RobotsTxt
	Server  *web.Server // nil for a file on its own
	Home    *web.Page   // from [HomePage]
	Public  PublicSites
	History *SiteHistory // nil without a history
	Now     time.Time

	logs Logs
}

// Judgement is what some of the checks say about a site.
type Judgement struct {
	Outcomes []Outcome
	// NotChecked lists the checks whose silence does not mean that all is well.
	NotChecked []string
	// Unseen lists the checks that could not look, because the home page or the access log could not be read.
	Unseen []string
}

// Add appends another judgement.
func (j *Judgement) Add(other Judgement) {
	j.Outcomes = append(j.Outcomes, other.Outcomes...)
	j.NotChecked = append(j.NotChecked, other.NotChecked...)
	j.Unseen = append(j.Unseen, other.Unseen...)
}

// Outcome is a result that still lacks its ID and signature. Its texts are as the site gave them.
type Outcome struct {
	Result         result.Result
	Expectation    *policy.Expectation // nil for a check
	Facts, Details []string
	// Targets are the URLs that a check's finding is about. Waivers with a target must name them all.
	Targets []string
	// Path is set if the outcome is for one of the many URLs that its expectation requests.
	Path string
	// WaivedAgents are the agents that waivers name. A repair leaves them as they are.
	WaivedAgents []robots.Agent
}

// Identity tells the outcome apart from the site's others.
func (o *Outcome) Identity() string {
	if o.Path != "" {
		return o.Expectation.IdentityOfURL(o.Path)
	}
	if o.Expectation != nil {
		return o.Expectation.Identity
	}
	return o.Result.Check
}

// Checker runs the table on one site. It is not safe for concurrent use.
type Checker struct {
	in       Input
	outage   *Check // nil if the rules are known
	agents   agentLists
	intent   *intent
	causes   func() *causes
	injected func() injection
}

// NewChecker returns a checker for the input.
func NewChecker(in Input) *Checker {
	c := &Checker{in: in, outage: OutageCheck(in.Policy, in.Site, in.Robots), intent: &intent{file: in.Robots.File}}
	c.causes = sync.OnceValue(func() *causes { return findCauses(in.Robots.File) })
	c.injected = sync.OnceValue(func() injection { return findInjection(in.Robots.File) })
	c.agents = agentLists{
		engines:  in.Policy.Engines(),
		intended: enginesNotClosedOut(in.Site, in.Policy.Engines()),
		everyone: sync.OnceValue(c.everyone),
		watched:  sync.OnceValue(c.watchedEngines),
	}
	return c
}

// withFile returns a checker for the same site, as if it served another file.
func (c *Checker) withFile(file *robots.File) *Checker {
	fetched := *c.in.Robots
	fetched.File = file
	input := c.in
	input.Robots = &fetched
	return NewChecker(input)
}

// CheckRules judges the site's expectations, and runs the checks that need only the file. If the
// expectations need only the file too, sites with the same file and expectations get the same outcomes.
func (c *Checker) CheckRules() Judgement {
	j := c.runChecks(Needs.FileOnly)
	outcomes := c.expectationOutcomes(false)
	outcomes = append(outcomes, j.Outcomes...)
	c.adviseOnRules(outcomes)
	j.Outcomes, j.NotChecked = c.nameCauses(outcomes, j.NotChecked)
	c.pointToLines(j.Outcomes)
	return j
}

// CheckSite runs the remaining checks. earlier is what CheckRules gave. No check sees it.
func (c *Checker) CheckSite(earlier []Outcome) Judgement {
	j := c.runChecks(func(needs Needs) bool { return !needs.FileOnly() && !needs.Has(NeedsLogs) })
	last := c.expectationOutcomes(true)
	j.Outcomes = slices.DeleteFunc(slices.Concat(last, j.Outcomes), func(o Outcome) bool {
		id := o.Result.Check
		isEffect := func(other Outcome) bool { return other.Result.Cause == id }
		return ByID(id).OnlyAsCause && !slices.ContainsFunc(earlier, isEffect) && !slices.ContainsFunc(last, isEffect)
	})
	c.pointToLines(j.Outcomes)
	return j
}

// OnLogs runs the checks on a site's access logs.
func OnLogs(p *policy.Policy, site *policy.Site, logs Logs, now time.Time) Judgement {
	c := NewChecker(Input{Policy: p, Site: site, Robots: web.LocalRobotsTxt("", nil), Now: now, logs: logs})
	j := c.runChecks(func(needs Needs) bool { return needs.Has(NeedsLogs) })
	quoteEvidence(j.Outcomes, "")
	return j
}

// pointToLines adds to the outcomes what depends on the lines in their evidence.
func (c *Checker) pointToLines(outcomes []Outcome) {
	warnOfJoinedGroups(outcomes, c.in.Robots.File)
	adviseOnCloudflare(outcomes, c.injected())
	quoteEvidence(outcomes, c.in.Robots.Text())
}

// HoldsExceptFor reports whether an expectation holds once these agents are left out.
func (c *Checker) HoldsExceptFor(e *policy.Expectation, agents []robots.Agent) bool {
	if e.DefaultAgents == "" {
		return false
	}
	narrowed := *e
	narrowed.Agents.Except = slices.Concat(e.Agents.Except, agents)
	coversNobody := len(narrowed.Agents.Among(c.agents.everyone())) == 0
	return coversNobody || c.judge(&narrowed).Status == result.Pass
}

func (c *Checker) newPass(needs Needs, e *policy.Expectation) *Pass {
	p := &Pass{
		Expectation:   e,
		File:          c.in.Robots.File,
		FileIsMissing: c.in.Robots.State == result.Missing,
		Prover:        robots.NewProver(),
		agents:        &c.agents,
		intent:        c.intent,
	}
	if !needs.FileOnly() {
		p.Site = c.in.Site
		p.Robots = c.in.Robots
		p.Now = c.in.Now
		p.portfolio = c.in.Public
	}
	if needs.Has(NeedsServer) {
		p.Server = c.in.Server
	}
	if needs.Has(NeedsHome) {
		p.Home = c.in.Home
		p.Server = c.in.Server
	}
	if needs.Has(NeedsPast) {
		p.History = c.in.History
	}
	if needs.Has(NeedsLogs) {
		p.Logs = c.in.logs
	}
	return p
}

// hasServer reports whether there is a server to ask. One that gave no answer at all is not asked again.
func (c *Checker) hasServer() bool {
	fetched := c.in.Robots
	gaveNoAnswer := fetched.State == result.Unreachable && fetched.Status == 0 && len(fetched.Redirects) == 0
	return c.in.Server != nil && !gaveNoAnswer
}

func (c *Checker) everyone() []robots.Agent {
	if c.in.Robots.File == nil {
		return crawlers.Everyone()
	}
	return crawlers.Everyone(c.in.Robots.File)
}

func (c *Checker) watchedEngines() []robots.Agent {
	engines := slices.Clone(c.agents.intended)
	for _, e := range c.in.Site.Expect {
		exempts := KindOf(e).Exempts
		if exempts == nil || !isAboutRoot(e) {
			continue
		}
		p := c.newPass(NeedsOf(e), e)
		engines = slices.DeleteFunc(engines, func(engine robots.Agent) bool { return exempts(p, engine) })
	}
	return engines
}
