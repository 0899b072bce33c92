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
const maxSeparateRepairs = 40

// errNewFinding means that a repair meets the policy, but should not be applied without thought.
var errNewFinding = errors.New("the added lines would bring a new finding")

// errTooManyConflicts means that the search ended before it came to a demand.
var errTooManyConflicts = errors.New("too many of the site's other URLs cannot be repaired cleanly")

// partialRepair is a repair that grows by the demands that it can meet.
type partialRepair struct {
	checker   *Checker
	demands   []demand // in the order of the policy, which decides the order of the added lines
	revision  repair.Revision
	triesLeft int
	// failures has nil for each demand that was added, and the reason for each that was not.
	failures map[*policy.Expectation]error
}

// meetWhatCanBeMet returns the repair of the demands that can be met cleanly.
func (c *Checker) meetWhatCanBeMet(demands []demand) *partialRepair {
	text := c.in.Robots.Text()
	p := &partialRepair{
		checker:   c,
		demands:   demands,
		revision:  repair.Revision{Before: text, After: text},
		triesLeft: maxSeparateRepairs,
		failures:  map[*policy.Expectation]error{},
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

// add adds the demands together, or else searches each half for those that it can add.
func (p *partialRepair) add(demands []demand) {
	if len(demands) == 0 {
		return
	}
	revision, err := p.tryWith(demands)
	if err != nil && len(demands) > 1 {
		if p.triesLeft > 0 {
			p.triesLeft -= 2
			p.add(demands[:len(demands)/2])
			p.add(demands[len(demands)/2:])
			return
		}
		err = errTooManyConflicts
	}
	if err == nil {
		p.revision = revision
	}
	for _, d := range demands {
		p.failures[d.expectation] = err
	}
}

// tryWith returns the repair of these demands and of those that were added before.
func (p *partialRepair) tryWith(demands []demand) (repair.Revision, error) {
	isTried := make(map[*policy.Expectation]bool, len(demands))
	for _, d := range demands {
		isTried[d.expectation] = true
	}
	isLeftOut := func(d demand) bool {
		err, isSettled := p.failures[d.expectation]
		isAdded := isSettled && err == nil
		return !d.holds && !isAdded && !isTried[d.expectation]
	}
	revision, err := p.checker.meet(slices.DeleteFunc(slices.Clone(p.demands), isLeftOut))
	// The audit is costly, so it is for openings and sitemaps only. Those go against the author's own rules.
	if err == nil && !demands[0].closes() {
		err = p.checker.findNewAlarm(p.revision.After, revision.After)
	}
	return revision, err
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
