package audit

import (
	"context"
	"errors"
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Fixed is a robots.txt before and after its repair.
type Fixed struct {
	repair.Revision
	// Notes tell a person what the repaired file does not settle.
	Notes []string
	// Unmet is set if the repaired file still has an error.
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
	// judge audits the site as if it served the text.
	judge := func(text string, server *web.Server) (*check.Checker, []check.Outcome) {
		candidate := *site
		candidate.LocalFile = &policy.LocalFile{Name: "robots.txt", Text: text}
		input := check.Input{Site: &candidate, Server: server, Robots: web.LocalRobotsTxt(text, original.URL)}
		checker, j, _ := a.judge(input, result.Digest(text))
		return checker, j.Outcomes
	}

	text, err := textToRepair(original.File, site.LocalFile != nil)
	if err != nil {
		return nil, err
	}
	// What to repair depends on the file alone, so only the second audit asks the server.
	checker, before := judge(text, nil)
	revision, err := checker.Repair(before)
	if err != nil {
		return nil, err
	}
	if text != original.Text() {
		revision = repair.Revision{Before: original.Text(), After: revision.After}
	}

	fixed := &Fixed{Revision: revision}
	_, after := judge(fixed.After, server)
	for _, outcome := range after {
		fixed.noteIfUnsettled(outcome, server != nil)
	}
	fixed.noteIfStillClosed(original.File, a.policy.Engines()[0])
	if site.LocalFile == nil {
		fixed.noteIfInjected()
	}
	return fixed, nil
}

func textToRepair(file *robots.File, isLocal bool) (string, error) {
	text := file.Text()
	switch {
	case isLocal:
		return text, nil
	case check.IsWebPage(file):
		return "", nil // the site has no file to keep
	case len(text) > robots.MaxSize:
		return "", errors.New("it is larger than 500 KiB, and may not have been downloaded whole; shorten it first")
	}
	return text, nil
}

// noteIfUnsettled notes an expectation that does not hold, or a check that finds an error or a warning.
func (f *Fixed) noteIfUnsettled(outcome check.Outcome, hasServer bool) {
	r, e := outcome.Result, outcome.Expectation
	if r.Status == result.Pass || r.Status == result.Waived || e == nil && r.IsRemark() {
		return
	}
	if e != nil && check.KindOf(e).BeyondRobots && !hasServer {
		r.Status = result.Fail
		r.Message = "No robots.txt can make this hold."
		r.Fix = check.ByID(e.Key).Fix
	}
	note := fmt.Sprintf("Not settled by this file: %s (%s). %s %s", r.Name(), r.Level(), r.Message, r.Fix)
	f.Notes = append(f.Notes, note)
	if r.Level() <= result.LevelError {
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

// noteIfInjected warns that a served file has lines which must not be copied to the site's server.
func (f *Fixed) noteIfInjected() {
	if line := check.LastInjectedLine(robots.Parse(f.After)); line > 0 {
		f.Notes = append(f.Notes, fmt.Sprintf(
			"Cloudflare adds the lines up to line %d. Put only the lines after it in the site's own file.", line))
	}
}
