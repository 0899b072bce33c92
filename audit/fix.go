package audit

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Fixed is a robots.txt before and after its repair.
type Fixed struct {
	Before, After string
	// Notes tell a person what the repaired file does not settle.
	Notes []string
	// Unmet is set if an expectation still fails as an error.
	Unmet bool
}

// Fix repairs a site's robots.txt so that it meets the expectations that are
// not waived, and audits the repaired file. The policy gives the waivers and severities.
func Fix(ctx context.Context, p *policy.Policy, site *policy.Site, options Options) (*Fixed, error) {
	a := newAuditor(p, options)
	site = site.WithKeyURLs()
	var fixed *Fixed
	err := a.withRobotsTxt(ctx, site, func(robotsTxt *web.RobotsTxt, server *web.Server) error {
		var err error
		fixed, err = a.fix(site, server, robotsTxt)
		return err
	})
	if err != nil {
		return nil, err
	}
	return fixed, nil
}

func (a *auditor) fix(site *policy.Site, server *web.Server, original *web.RobotsTxt) (*Fixed, error) {
	// judge audits the site as if it served the text. The server fetches no page twice.
	judge := func(text string) []check.Outcome {
		candidate := *site
		candidate.LocalFile = &policy.LocalFile{Name: "robots.txt", Text: text}
		input := check.Input{Site: &candidate, Server: server, Robots: web.LocalRobotsTxt(text, original.URL)}
		j, _ := a.judge(input, result.Digest(text))
		return j.Outcomes
	}

	text, err := textToRepair(original.File, site.LocalFile != nil)
	if err != nil {
		return nil, err
	}
	repaired, err := repairText(text, site, judge(text))
	if err != nil {
		return nil, err
	}

	fixed := &Fixed{Before: original.Text(), After: repaired}
	for _, outcome := range judge(repaired) {
		fixed.noteIfUnsettled(outcome, server != nil)
	}
	fixed.noteIfStillClosed(original.File, a.policy.Engines()[0])
	return fixed, nil
}

func textToRepair(file *robots.File, isLocal bool) (string, error) {
	text := file.Text()
	switch {
	case check.IsUTF16(text):
		return "", errors.New("it is saved as UTF-16, which crawlers cannot read; save it as UTF-8 first")
	case isLocal:
		return text, nil
	case check.IsWebPage(file):
		return "", nil // the site has no file to keep
	case len(text) > robots.MaxSize:
		return "", errors.New("it is larger than 500 KiB, and may not have been downloaded whole; repair a local copy")
	}
	return text, nil
}

// repairText meets the goals of the expectations that are not waived, and then makes their other edits.
func repairText(text string, site *policy.Site, outcomes []check.Outcome) (string, error) {
	var goals []repair.Goal
	var toEdit []*policy.Expectation
	for _, outcome := range outcomes {
		e := outcome.Expectation
		if e == nil || outcome.Result.Status == result.Waived {
			continue
		}
		kind := check.KindOf(e)
		if kind.Goal != nil {
			goals = append(goals, kind.Goal(e))
		}
		if kind.Edit != nil && outcome.Result.Status == result.Fail {
			toEdit = append(toEdit, e)
		}
	}
	repaired, err := repair.Repair(robots.Parse(text), goals)
	if err != nil {
		return "", err
	}
	text = repaired.Text
	if strings.TrimSpace(text) == "" {
		text = "User-agent: *\nDisallow:\n"
	}
	for _, e := range toEdit {
		text = check.KindOf(e).Edit(e, site, text)
	}
	return text, nil
}

// noteIfUnsettled notes an expectation that does not hold, or a check that finds the repaired file unusable.
func (f *Fixed) noteIfUnsettled(outcome check.Outcome, hasServer bool) {
	r, e := outcome.Result, outcome.Expectation
	if r.Status == result.Pass || r.Status == result.Waived {
		return
	}
	isSerious := r.Severity == result.Error || r.Check == check.SiteBlocked.ID || r.Check == check.HTMLBody.ID
	if e == nil && !isSerious {
		return
	}
	if e != nil && check.KindOf(e).BeyondRobots && !hasServer {
		r.Status = result.Fail
		r.Message = "No robots.txt can make this hold."
		r.Fix = check.ByID(e.Key).Fix
	}
	note := fmt.Sprintf("Not settled by this file: %s (%s). %s %s", r.Name(), r.Level(), r.Message, r.Fix)
	f.Notes = append(f.Notes, note)
	if e != nil && r.Level() <= result.LevelError {
		f.Unmet = true
	}
}

// noteIfStillClosed notes that a closed site was opened only as far as the policy asks, which is seldom meant.
func (f *Fixed) noteIfStillClosed(before *robots.File, engine robots.Agent) {
	home := func(file *robots.File, agent robots.Agent) robots.Verdict { return file.Rules(agent).Verdict("/") }
	after := robots.Parse(f.After)
	others := robots.NewAgent()
	openedToEngine := !home(before, engine).Allowed && home(after, engine).Allowed
	closedToOthers := !home(before, others).Allowed && !home(after, others).Allowed
	if openedToEngine && closedToOthers {
		f.Notes = append(f.Notes, fmt.Sprintf("Every other crawler is still blocked by %s. "+
			"If that is left over from staging, remove that line from the original file instead.",
			check.Cite(home(before, others).Rule)))
	}
}
