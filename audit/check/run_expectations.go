package check

import (
	"cmp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// expectationOutcomes judges either the expectations that run last, or all the others.
func (c *Checker) expectationOutcomes(last bool) []Outcome {
	var outcomes []Outcome
	if !last {
		outcomes = make([]Outcome, 0, len(c.in.Site.Expect))
	}
	for _, e := range c.in.Site.Expect {
		if KindOf(e).RunsLast != last {
			continue
		}
		f := c.judge(e)
		outcomes = append(outcomes, c.expectationOutcome(e, f))
		for _, part := range f.parts {
			outcome := c.expectationOutcome(e, part.Finding)
			outcome.Path = part.path
			outcome.Result.Target = part.path
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

func (c *Checker) expectationOutcome(e *policy.Expectation, f *Finding) Outcome {
	r := c.newResult(e.Key, f)
	r.Target = e.Target
	r.Severity = e.Severity
	if f.Severity != 0 {
		r.Severity = min(r.Severity, f.Severity)
	}
	r.Critical = f.isCriticalAt(r.Severity)
	r.Expectation = e.Label
	r.Names = e.Names
	r.Title = titleOf(e, f)
	if f.Status != result.Pass {
		r.Expected = KindOf(e).Describe(e)
		r.Fix = cmp.Or(f.Fix, ByID(e.Key).Fix)
	}
	if f.Status != result.Pass && e.Listed.In != nil && r.Cause == "" {
		r.Group = f.shortReason()
		r.URLs = []result.FailedURL{{URL: e.Target, Reason: r.Group, Value: e.Listed.Value, Unit: e.Listed.Unit}}
	}
	return Outcome{Result: r, Expectation: e, Facts: f.Facts, Details: f.Details}
}

// URLHoldsExceptFor is [Checker.HoldsExceptFor] for one URL of a list, which has an outcome of its own.
func (c *Checker) URLHoldsExceptFor(e *policy.Expectation, path string, agents []robots.Agent) bool {
	one := *e
	one.List = nil
	one.Sample = 0
	one.Target = path
	one.Path = path
	one.Exact = true
	return c.HoldsExceptFor(&one, agents)
}

func (o *Outcome) isOfSample() bool {
	return o.Expectation != nil && o.Expectation.Sample > 0 && o.Path == ""
}

// waivedPaths returns the URLs that the site's waivers for this kind of expectation name.
func (c *Checker) waivedPaths(e *policy.Expectation) map[string]bool {
	paths := map[string]bool{}
	for _, waiver := range c.in.Policy.Waivers {
		if !slices.Contains(waiver.Checks, e.Key) || !waiver.AppliesTo(c.in.Site) {
			continue
		}
		for _, target := range waiver.Targets {
			if origin.CheckURL(target) == nil {
				paths[robots.Path(target)] = true
			}
		}
	}
	return paths
}

// judge runs an expectation, unless something that it needs is not there.
func (c *Checker) judge(e *policy.Expectation) *Finding {
	needs := NeedsOn(c.in.Robots.File, e)
	if needs.Has(NeedsFile) && c.in.Robots.File == nil {
		return rulesUnknown(c.in.Robots)
	}
	p := c.newPass(needs, e)
	if e.Sample > 0 {
		p.waivedPaths = c.waivedPaths(e)
	}
	if !needs.Has(NeedsServer) || c.hasServer() {
		f := ByID(e.Key).Run(p)
		if err := p.Prover.Err(); f.Status == result.Pass && err != nil {
			return undecided(err)
		}
		return f
	}
	if c.in.Server != nil {
		return rulesUnknown(c.in.Robots)
	}
	if withoutServer := KindOf(e).WithoutServer; withoutServer != nil {
		if f := withoutServer(p); f != nil {
			return f
		}
	}
	if c.in.Site.Offline {
		return unknown("This was not checked, because it needs the site's server.").
			withSeverity(result.Info).
			withFacts("offline").
			withFix(words.ForOperator(`Add --online, which asks the server too.`))
	}
	return unknown("This needs a server to ask, and only a file was given.").
		withFacts("no server").
		withFix(words.ForOperator("Check the site itself, with this file as --robots-file."))
}

// newResult starts the result for a finding, and gives it its cause if it is due to an outage.
func (c *Checker) newResult(id string, f *Finding) result.Result {
	r := f.result(id)
	if f.DueToOutage && c.outage != nil {
		r.Cause = c.outage.ID
	}
	return r
}

func (f *Finding) result(id string) result.Result {
	return result.Result{
		Check:    id,
		Status:   f.Status,
		ClosedTo: f.closedTo,
		Message:  f.Message,
		Harm:     int(f.harm),
		Extent:   f.extent,
		Evidence: f.Evidence,
		Found:    f.Found,
		Involves: f.Involves,
		URLs:     f.URLs,
	}
}
