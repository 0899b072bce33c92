package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// nameCauses makes one finding of a garbling and the failures that follow from it. A graver failure names
// the cause and takes the place of its finding. Any other failure gives way to that finding.
func (c *Checker) nameCauses(outcomes []Outcome, notChecked []string) ([]Outcome, []string) {
	for _, cause := range c.causes().list {
		dropped := c.mergeEffects(outcomes, cause)
		outcomes = slices.DeleteFunc(outcomes, func(o Outcome) bool { return dropped[o.Result.Check] })
		notChecked = append(notChecked, slices.Sorted(maps.Keys(dropped))...)
	}
	return outcomes, notChecked
}

// mergeEffects rewords the failures that follow from a cause, and returns the checks that have nothing to add.
func (c *Checker) mergeEffects(outcomes []Outcome, cause *cause) (dropped map[string]bool) {
	id := cause.check().ID
	own := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Result.Check == id })
	if own < 0 {
		return nil
	}
	report := outcomes[own].Result
	isSole := cause.isAllOf(report)
	repairs := cause.repairs(c.intent)
	dropped = map[string]bool{}
	var lesser []*result.Result
	for i := range outcomes {
		o := &outcomes[i]
		isRepaired := func(file *robots.File) bool { return c.passesWith(o, file) }
		if o.Result.Status != result.Fail || !slices.ContainsFunc(repairs, isRepaired) {
			continue
		}
		c.attribute(o, cause)
		switch {
		case !isSole || c.mayBeWaived(o.Result.Check) || c.mayBeWaived(id):
		case o.Result.Severity > report.Severity || o.Result.Critical:
			dropped[id] = true
		case o.Expectation == nil:
			dropped[o.Result.Check] = true
		default:
			lesser = append(lesser, &o.Result)
		}
	}
	if !dropped[id] {
		for _, r := range lesser {
			r.Cause = id
		}
	}
	return dropped
}

// passesWith reports whether the outcome's check or expectation would pass on another file.
func (c *Checker) passesWith(o *Outcome, file *robots.File) bool {
	other := c.withFile(file)
	if e := o.Expectation; e != nil {
		return !NeedsOf(e).Has(NeedsServer) && other.judge(e).Status == result.Pass
	}
	check := ByID(o.Result.Check)
	return check.Run != nil && other.run(check) == nil
}

// attribute puts the cause into a failure's message, and its repair into the advice.
func (c *Checker) attribute(o *Outcome, cause *cause) {
	line := cause.mainLine(c.intent)
	r := &o.Result
	r.Fix = cause.finding(c.intent, line).Fix
	if evidence := r.FirstEvidence(); evidence.URL != "" && len(evidence.Agents) > 0 {
		f := effect{clause: c.describeVerdict(evidence)}.finding(line.cause, line.Number)
		r.Message = f.Message
		o.Facts = f.Facts
		o.Details = f.Details
	} else {
		r.Message += fmt.Sprintf(" The cause is that %s (line %d).", line.cause, line.Number)
		o.Facts = append(o.Facts, line.cause)
	}
	r.Title = withoutCause(r.Title)
	r.Evidence = append(r.Evidence, result.Evidence{Line: line.Number})
}

// mainLine returns the cause's first line that has an effect, or else its first.
func (c *cause) mainLine(in *intent) *garbledLine {
	for _, line := range c.lines {
		if c.garbling == mergeConflict || in.effectOf(line.Line).clause != "" {
			return line
		}
	}
	return c.lines[0]
}

func (c *Checker) describeVerdict(evidence result.Evidence) string {
	var agents []robots.Agent
	for _, name := range evidence.Agents {
		crawler, _ := crawlers.Find(name)
		agents = append(agents, crawler.Agent)
	}
	file := c.in.Robots.File
	verb := "cannot"
	if file.Rules(agents[0]).Verdict(evidence.URL).Allowed {
		verb = "can"
	}
	url := foundURL{path: evidence.URL, isMadeUp: evidence.Example}
	return fmt.Sprintf("%s %s fetch %s", words.AgentsAsSubject(agents, file), verb, url)
}

// isAllOf reports whether a line check's result is about this cause alone.
func (c *cause) isAllOf(report result.Result) bool {
	isOther := func(e result.Evidence) bool { return c.lineAt(e.Line) == nil }
	return !slices.ContainsFunc(report.Evidence, isOther)
}

// mayBeWaived reports whether a waiver could hide this check's finding, and with it one that it replaces.
func (c *Checker) mayBeWaived(id string) bool {
	return slices.ContainsFunc(c.in.Policy.Waivers, func(w *policy.Waiver) bool {
		return len(w.Checks) == 0 || slices.Contains(w.Checks, id)
	})
}
