package check

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// runChecks runs the checks on a site whose needs pass the test.
func (c *Checker) runChecks(test func(Needs) bool) Judgement {
	var j Judgement
	// One reading of the file serves all line checks.
	lineFindings := sync.OnceValue(c.runLineChecks)
	for _, check := range table {
		isOnSite := check.Expectation == nil && (check.Run != nil || check.RunLine != nil)
		if !isOnSite || !test(check.Needs) || !c.canRun(check) || !c.in.Policy.Enabled(check.ID) {
			continue
		}
		var f *Finding
		switch {
		case !c.applies(check):
			f = notChecked()
		case check.RunLine != nil:
			f = lineFindings()[check]
		default:
			f = c.run(check)
		}
		c.addTo(&j, check, f)
	}
	return j
}

func (c *Checker) addTo(j *Judgement, check *Check, f *Finding) {
	switch {
	case f == nil:
		if check.Incomplete != nil && check.Incomplete(c.newPass(check.Needs, nil)) {
			j.NotChecked = append(j.NotChecked, check.ID)
		}
	case f.silence == doesNotApply:
		j.NotChecked = append(j.NotChecked, check.ID)
	case f.silence == couldNotLook:
		j.Unseen = append(j.Unseen, check.ID)
	default:
		r := c.newResult(check.ID, f)
		check.fillIn(&r, f, c.in.Policy)
		r.Outage = f.IsOutage || check == c.outage
		j.Outcomes = append(j.Outcomes, Outcome{Result: r, Facts: f.Facts, Details: f.Details, Targets: f.targets()})
	}
}

// canRun reports whether what the check needs has arrived. If it has not, that is an outage, which resolves nothing.
func (c *Checker) canRun(check *Check) bool {
	if check == c.outage {
		return true
	}
	lacksFile := check.Needs.Has(NeedsFile|NeedsHome) && c.in.Robots.File == nil
	lacksServer := check.Needs.Has(NeedsServer) && !c.hasServer()
	return !lacksFile && !lacksServer && check.Outage == ""
}

// applies reports whether the site's policy leaves the check anything to do.
func (c *Checker) applies(check *Check) bool {
	if check == c.outage {
		return true
	}
	lacksHome := check.Needs.Has(NeedsHome) && c.in.Home == nil && check.WithoutHome == nil
	// The file that an alias redirects to is the other site's to answer for.
	isOthersFile := check.Needs.Has(NeedsFile) && len(c.in.Robots.Redirects) > 0 && isAlias(c.in.Site)
	lacksPast := check.Needs.Has(NeedsPast) && c.in.History == nil
	return check.isFor(c.in.Site) && !lacksHome && !lacksPast && !isOthersFile && !c.hasExpectation(check.YieldsTo)
}

func (c *Checker) hasExpectation(keys []string) bool {
	return len(keys) > 0 && slices.ContainsFunc(c.in.Site.Expect, func(e *policy.Expectation) bool {
		return slices.Contains(keys, e.Key)
	})
}

func (c *Checker) run(check *Check) *Finding {
	p := c.newPass(check.Needs, nil)
	run := check.Run
	if check.WithoutHome != nil && p.Home == nil {
		run = check.WithoutHome
	}
	f := run(p)
	if err := p.Prover.Err(); f == nil && err != nil {
		return undecided(err).withFound(check.Title)
	}
	return f
}

// fillIn completes a check's result from its docs. A severity in the policy overrides any other.
func (c *Check) fillIn(r *result.Result, f *Finding, p *policy.Policy) {
	r.Severity = cmp.Or(p.Severities[c.ID], f.Severity, c.Severity)
	r.Critical = f.isCriticalAt(r.Severity)
	r.Title = c.titleOf(f)
	r.Expected = c.Expected
	r.Found = cmp.Or(f.Found, c.Title)
	r.Fix = cmp.Or(f.Fix, c.Fix)
}

// lineRun is one line check on its way through a file.
type lineRun struct {
	check *Check
	pass  *Pass
	cases cases
	// finding is about the current line.
	finding *Finding
}

// runLineChecks returns each line check's merged finding. Checks that are turned off
// run too, so that turning one off does not hand its lines to another.
func (c *Checker) runLineChecks() map[*Check]*Finding {
	// Such a file is one mistake, not one for each line.
	if text := c.in.Robots.Text(); IsHTML(text) || IsUTF16(text) {
		return nil
	}
	var runs []lineRun
	for _, check := range table {
		if check.RunLine != nil && c.canRun(check) {
			runs = append(runs, lineRun{check: check, pass: c.newPass(check.Needs, nil)})
		}
	}
	for line := range c.in.Robots.File.Lines() {
		if c.reportGarbled(runs, line) {
			continue
		}
		// A NUL byte ends a line early, so it can make any line look blank.
		isBlank := line.Kind == robots.Blank && !strings.Contains(line.Text, "\x00")
		// A template is one mistake too, which not-robots reports.
		if !isBlank && !web.IsSourceLine(line) {
			checkLine(runs, line)
		}
	}
	findings := map[*Check]*Finding{}
	for _, run := range runs {
		findings[run.check] = run.cases.merged()
	}
	return findings
}

func checkLine(runs []lineRun, line robots.Line) {
	var reporters []string
	for i := range runs {
		run := &runs[i]
		run.finding = run.check.RunLine(run.pass, line)
		if run.finding != nil {
			reporters = append(reporters, run.check.ID)
		}
	}
	isReporter := func(id string) bool { return slices.Contains(reporters, id) }
	for i := range runs {
		run := &runs[i]
		if run.finding == nil || slices.ContainsFunc(run.check.YieldsTo, isReporter) {
			continue
		}
		run.finding.Severity = cmp.Or(run.finding.Severity, run.check.Severity)
		run.cases.add(run.finding.atLine(line.Number))
	}
}

// Notices runs the checks on the run as a whole.
func Notices(portfolio *Portfolio) []result.Result {
	var notices []result.Result
	for _, check := range table {
		if check.RunPortfolio == nil || !portfolio.Policy.Enabled(check.ID) {
			continue
		}
		if check.CauseOf != "" && !portfolio.Policy.Enabled(check.CauseOf) {
			continue
		}
		for _, notice := range check.RunPortfolio(portfolio) {
			r := notice.result(check.ID)
			check.fillIn(&r, notice.Finding, portfolio.Policy)
			r.ID = result.NewID("", check.ID+notice.Identity)
			r.Message = words.Visible(r.Message)
			r.Mistake = result.NewSignature(check.ID)
			r.Labels = portfolio.Policy.ShownLabels(notice.Labels)
			notices = append(notices, r)
		}
	}
	return notices
}
