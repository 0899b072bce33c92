package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Fixed is a robots.txt before and after its repair.
type Fixed struct {
	Before, After string
	// Notes say what the repaired file does not settle, for a person.
	Notes []string
	// Unmet is set if an expectation still fails as an error.
	Unmet bool
}

// Fix repairs a site's robots.txt so that it meets the expectations that are
// not waived, and audits the outcome.
func Fix(ctx context.Context, cfg *config.Config, site *config.Site, now time.Time) (*Fixed, error) {
	fixed := &Fixed{}
	err := (&auditor{Config: cfg, now: now}).withFile(ctx, site, func(v *visit) error {
		text, err := v.textToRepair()
		if err != nil {
			return err
		}
		if fixed.After, err = v.rejudge(text).repair(); err != nil {
			return err
		}
		fixed.Before = v.own.Text
		fixed.noteWhatRemains(v.rejudge(fixed.After))
		return nil
	})
	return fixed, err
}

func (v *visit) textToRepair() (string, error) {
	text, local := v.own.Text, v.site.RobotsFile != ""
	switch isPage := lint.IsHTML(text) && len(v.own.file.Groups()) == 0; {
	case lint.IsUTF16(text):
		return "", errors.New("it is saved as UTF-16, which crawlers cannot read; save it as UTF-8 first")
	case isPage && !local:
		return "", nil // the site has no file to keep
	case !local && len(text) > robots.MaxSize:
		return "", errors.New("it is larger than 500 KiB, and may not have been downloaded whole; repair a local copy")
	}
	return text, nil
}

// rejudge audits the site as if it served this text. It asks for no page twice.
func (v *visit) rejudge(text string) *visit {
	candidate := *v.site
	candidate.RobotsFile = cmp.Or(candidate.RobotsFile, "robots.txt")
	next := v.visit(v.ctx, &candidate, v.session)
	next.views, next.pages = v.views, v.pages
	own := localView(text)
	own.URL = v.own.URL
	next.evaluate(own)
	next.finish()
	v.views, v.pages = next.views, next.pages
	return next
}

func (v *visit) repair() (string, error) {
	var goals []repair.Goal
	for _, r := range v.out.Results {
		if r.of != nil && r.Status != Waived && kindOf(r.of).goal != nil {
			goals = append(goals, kindOf(r.of).goal(r.of))
		}
	}
	repaired, err := repair.Repair(v.own.file, goals)
	text := repaired.Text
	if strings.TrimSpace(text) == "" {
		text = "User-agent: *\nDisallow:\n"
	}
	for _, r := range v.out.Results {
		if r.of != nil && r.Status == Fail && kindOf(r.of).edit != nil {
			text = kindOf(r.of).edit(v, r.of, text)
		}
	}
	return text, err
}

func (f *Fixed) noteWhatRemains(v *visit) {
	for _, r := range v.out.Results {
		if r.Status == Pass || r.Status == Waived || r.of == nil && r.Severity < lint.Error && r.Check != lint.SiteBlocked.ID && r.Check != lint.HTMLBody.ID {
			continue
		}
		if r.of != nil && kindOf(r.of).beyondRobots && v.session == nil {
			r.Status, r.Message, r.Fix = Fail, "No robots.txt can make this hold.", kindOf(r.of).Fix
		}
		f.Notes = append(f.Notes, fmt.Sprintf("Not settled by this file: %s (%s). %s %s", r.Name(), strings.ToLower(r.Word()), r.Message, r.Fix))
		f.Unmet = f.Unmet || r.of != nil && r.Status == Fail && r.Severity == lint.Error
	}
	// Opening a closed site just as far as the policy asks is seldom what is meant.
	home := func(file *robots.File, agent robots.Agent) robots.Verdict { return file.Rules(agent).Verdict("/") }
	original, engine := robots.Parse(f.Before), v.Engines[0]
	if general := home(original, robots.NewAgent()); !home(original, engine).Allowed && home(v.own.file, engine).Allowed && !general.Allowed && !home(v.own.file, robots.NewAgent()).Allowed {
		f.Notes = append(f.Notes, fmt.Sprintf("Every other crawler is still blocked by %s. If that is left over from staging, remove that line from the original file instead.", lint.Cite(general.Rule)))
	}
}
