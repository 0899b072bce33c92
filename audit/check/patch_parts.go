package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This file finds the part of a repair that a patch can have, where it cannot have the whole.

// maxSeparateRepairs limits the search for that part, since each step is a whole repair.
const maxSeparateRepairs = 20

// errNewFinding means that a repair meets the policy, but should not be applied without thought.
var errNewFinding = errors.New("the added lines would bring a new finding")

// partialRepair is a repair that grows by the demands that it can meet.
type partialRepair struct {
	checker  *Checker
	demands  []demand // in the order of the policy, which decides the order of the added lines
	revision repair.Revision
	// failures has nil for each demand that was added, and the reason for each that was not.
	failures map[*policy.Expectation]error
}

// meetWhatCanBeMet returns the repair of the demands that can be met cleanly.
func (c *Checker) meetWhatCanBeMet(demands []demand) *partialRepair {
	text := c.in.Robots.Text()
	p := &partialRepair{
		checker:  c,
		demands:  demands,
		revision: repair.Revision{Before: text, After: text},
		failures: map[*policy.Expectation]error{},
	}
	var closings, others []demand
	for _, d := range demands {
		switch {
		case d.holds:
		case d.closes():
			closings = append(closings, d)
		default:
			others = append(others, d)
		}
	}
	p.add(closings)
	p.add(others)
	return p
}

// add adds the demands together, or else each one that it can.
func (p *partialRepair) add(demands []demand) {
	if len(demands) == 0 {
		return
	}
	p.record(demands, nil)
	revision, err := p.checker.meet(slices.DeleteFunc(slices.Clone(p.demands), p.leavesOut))
	// The audit is costly, so it is for openings and sitemaps only. Those go against the author's own rules.
	if err == nil && !demands[0].closes() {
		err = p.checker.findNewAlarm(p.revision.After, revision.After)
	}
	p.record(demands, err)
	switch {
	case err == nil:
		p.revision = revision
	case 1 < len(demands) && len(demands) <= maxSeparateRepairs:
		for _, d := range demands {
			p.add([]demand{d})
		}
	}
}

func (p *partialRepair) record(demands []demand, err error) {
	for _, d := range demands {
		p.failures[d.expectation] = err
	}
}

func (p *partialRepair) leavesOut(d demand) bool {
	err, wasTried := p.failures[d.expectation]
	isAdded := wasTried && err == nil
	return !d.holds && !isAdded
}

// findNewAlarm returns [errNewFinding] if the second text has an error or a warning that the first lacks.
func (c *Checker) findNewAlarm(before, after string) error {
	alarms := c.alarmsOn(after)
	if len(alarms) == 0 {
		return nil
	}
	earlier := c.alarmsOn(before)
	for _, r := range alarms {
		isAsBad := func(old result.Result) bool { return old.Check == r.Check && old.Level() <= r.Level() }
		if !slices.ContainsFunc(earlier, isAsBad) {
			return fmt.Errorf("%w, %s (%s)", errNewFinding, words.Quote(ByID(r.Check).Title), r.Check)
		}
	}
	return nil
}

// alarmsOn returns the errors and warnings that the checks would find in another text, without asking the server.
func (c *Checker) alarmsOn(text string) []result.Result {
	isOnText := func(needs Needs) bool { return needs.Has(NeedsFile) && !needs.Has(NeedsServer|NeedsHome) }
	var alarms []result.Result
	for _, o := range c.withFile(robots.Parse(text)).runChecks(isOnText).Outcomes {
		if !o.Result.IsRemark() {
			alarms = append(alarms, o.Result)
		}
	}
	return alarms
}
