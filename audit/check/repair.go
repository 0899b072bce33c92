package check

import (
	"errors"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This file decides what the one repair of a site does. "fix" and the reports' patch both come from it.

// ErrUTF16 means that a file cannot be repaired in its encoding.
var ErrUTF16 = errors.New("the file is saved as UTF-16, which crawlers cannot read; save it as UTF-8 first")

// demand is what one expectation asks of the repair: a goal, or else edits.
type demand struct {
	expectation *policy.Expectation
	holds       bool
	goal        *repair.Goal
	edits       []repair.Edit
}

// Repair returns the file that meets the expectations of the outcomes, as far as added lines should.
func (c *Checker) Repair(outcomes []Outcome) (repair.Revision, error) {
	return c.meet(c.demands(outcomes))
}

func (c *Checker) meet(demands []demand) (repair.Revision, error) {
	if IsUTF16(c.in.Robots.Text()) {
		return repair.Revision{}, ErrUTF16
	}
	request := repair.Request{IsReadOnly: c.injected().has}
	for _, d := range demands {
		if d.goal != nil {
			request.Goals = append(request.Goals, *d.goal)
		}
		request.Edits = append(request.Edits, d.edits...)
	}
	repaired, err := repair.Repair(c.in.Robots.File, request)
	return repaired.Revision, err
}

// demands leaves out what is waived. It includes the goals that hold, so that the repair keeps them.
func (c *Checker) demands(outcomes []Outcome) []demand {
	var demands []demand
	for i := range outcomes {
		o := &outcomes[i]
		if o.Expectation == nil || o.Result.Status == result.Waived {
			continue
		}
		d := c.demandOf(o)
		if d.goal != nil || len(d.edits) > 0 {
			demands = append(demands, d)
		}
	}
	if c.mayStayClosed(outcomes) {
		return demands
	}
	return c.withoutOpeningsInClosedSite(demands)
}

func (c *Checker) demandOf(o *Outcome) demand {
	e := o.Expectation
	kind := KindOf(e)
	d := demand{expectation: e, holds: o.Result.Status == result.Pass}
	if kind.Goal != nil {
		goal := kind.Goal(e)
		goal.Agents.Except = slices.Concat(goal.Agents.Except, o.WaivedAgents)
		d.goal = &goal
		d.holds = c.goalStatus(o) == result.Pass
	}
	if kind.Edits != nil && o.Result.Status == result.Fail {
		d.edits = kind.Edits(e, c.in.Site, c.in.Robots.File)
	}
	return d
}

// goalStatus says whether the rules meet the goal of an outcome's expectation. A page can fail for other reasons.
func (c *Checker) goalStatus(o *Outcome) result.Status {
	if o.Result.Status == result.Pass || NeedsOf(o.Expectation).FileOnly() {
		return o.Result.Status
	}
	return c.proveGoal(o.Expectation)
}

func (c *Checker) proveGoal(e *policy.Expectation) result.Status {
	if f := newProof(c.newPass(NeedsFile, e), asksToAllow(e)).objection(); f != nil {
		return f.Status
	}
	return result.Pass
}

// asksToAllow reports whether the expectation has the goal to allow URLs. It may be nil.
func asksToAllow(e *policy.Expectation) bool {
	return e != nil && KindOf(e).Goal != nil && KindOf(e).Goal(e).Allowed
}

// mayStayClosed reports whether the policy accepts a site that is closed to search engines.
func (c *Checker) mayStayClosed(outcomes []Outcome) bool {
	isWaiver := func(o Outcome) bool { return o.Result.Check == SiteBlocked.ID && o.Result.Status == result.Waived }
	return !c.in.Policy.Enabled(SiteBlocked.ID) || slices.ContainsFunc(outcomes, isWaiver)
}

// withoutOpeningsInClosedSite drops the goals that would open a few pages of a site that is closed
// to a search engine or AI search. They would pass, and hide that all other pages are still closed.
func (c *Checker) withoutOpeningsInClosedSite(demands []demand) []demand {
	opensPages := func(d demand) bool { return d.goal != nil && d.goal.Allowed && !d.holds }
	if !slices.ContainsFunc(demands, opensPages) {
		return demands
	}
	var closedOut []robots.Agent
	for _, engine := range c.agents.intended {
		opensSite := func(d demand) bool { return d.opensSite() && d.goal.Agents.Covers(engine) }
		isClosed := access.BlocksAllPages(robots.NewProver(), c.in.Robots.File.Rules(engine))
		if isClosed && !slices.ContainsFunc(demands, opensSite) {
			closedOut = append(closedOut, engine)
		}
	}
	return slices.DeleteFunc(demands, func(d demand) bool {
		if !opensPages(d) || d.opensSite() {
			return false
		}
		return slices.ContainsFunc(closedOut, d.goal.Agents.Covers) ||
			closedToAISearch(d.expectation, c.in.Robots.File) != nil
	})
}

// opensSite reports whether the demand is to allow even the pages that no rule names.
func (d demand) opensSite() bool {
	return d.goal != nil && d.goal.Allowed && !d.expectation.Exact && d.expectation.Region().Has(access.SomePage)
}

// closes reports whether the demand is to block URLs.
func (d demand) closes() bool { return d.goal != nil && !d.goal.Allowed }
