package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/lint"
	"github.com/robotsaudit/robotsaudit/robots/repair"
	"github.com/robotsaudit/robotsaudit/robots/words"
)

// adviseRepairs puts the exact lines to add into each failed result's advice.
// They keep the expectations that hold, and ignore the others that fail, which
// may be waived.
func (v *visit) adviseRepairs() {
	const mostRepairs, mostLines = 20, 16
	var holding []repair.Goal
	var broken []int
	for i, e := range v.site.Expect {
		switch r, kind := v.out.Results[i], kindOf(e); {
		case kind.goal == nil:
		case r.Status == Fail:
			broken = append(broken, i)
		case r.Status == Pass:
			holding = append(holding, kind.goal(e))
		}
	}
	for _, i := range broken[:min(len(broken), mostRepairs)] {
		e, r := v.site.Expect[i], v.out.Results[i]
		if v.own.file == nil || len(holding) > 10*mostRepairs {
			return
		}
		goal := kindOf(e).goal(e)
		edits, err := repair.Edits(v.own.file, append(slices.Clip(holding), goal))
		if err != nil {
			r.Fix = words.Capital(err.Error()) + "."
		}
		if len(edits) == 0 {
			continue
		}
		steps, whole := repair.Describe(edits, mostLines)
		switch {
		case steps == "":
			continue
		case !whole:
			steps += "\nThere is more to add: \"robotsaudit fix\" prints the whole repaired file."
		}
		if r.Fix = steps; goal.Allowed && r.Example().Line > 0 {
			r.Fix = fmt.Sprintf("If line %d is a mistake, remove it. Otherwise, to open no more than this:\n%s", r.Example().Line, steps)
		}
	}
}

// Fixed is a robots.txt before and after its repair.
type Fixed struct {
	Before, After string
	// Remaining is what the repaired file does not settle.
	Remaining []*Result
	// Unmet is set if an error is among those, other than for want of a server.
	Unmet bool
}

// Fix repairs a site's robots.txt so that it meets the expectations that are
// not waived, and audits the outcome.
func Fix(ctx context.Context, cfg *config.Config, site *config.Site, now time.Time) (*Fixed, error) {
	file, err := Read(ctx, cfg, site)
	if err != nil {
		return nil, err
	}
	if site.RobotsFile == "" && len(file.Text()) >= fetch.MaxRobotsSize {
		return nil, errors.New("its robots.txt is too large to download whole; repair a local copy")
	}
	a := &auditor{Config: cfg, now: now}
	judge := func(text string) *visit {
		v := a.visit(ctx, site, nil)
		v.evaluate(localView(text))
		v.finish()
		return v
	}
	fixed, text := &Fixed{Before: file.Text()}, file.Text()
	if lint.IsHTML(text) && len(file.Groups()) == 0 {
		text = "" // a web page in its place is no file to keep
	} else if lint.IsUTF16(text) {
		return nil, errors.New("it is saved as UTF-16, which crawlers cannot read; save it as UTF-8 first")
	}

	before := judge(text)
	var goals []repair.Goal
	var sitemapLines []string
	for i, e := range site.Expect {
		switch status, kind := before.out.Results[i].Status, kindOf(e); {
		case status == Waived:
		case kind.goal != nil:
			goals = append(goals, kind.goal(e))
		case kind == &sitemaps && status == Fail && e.Target == sitemapAbsent:
			text = repair.DropSitemaps(text)
		case kind == &sitemaps && status == Fail && lint.AbsoluteURL(before.wantedSitemap(e)) != nil:
			sitemapLines = append(sitemapLines, "Sitemap: "+before.wantedSitemap(e))
		}
	}
	repaired, err := repair.Repair(robots.Parse(text), goals)
	if err != nil {
		return nil, err
	}
	if fixed.After = repaired.Text; strings.TrimSpace(fixed.After) == "" {
		fixed.After = "User-agent: *\nDisallow:\n"
	}
	if sitemapLines != nil {
		fixed.After = repair.Apply(fixed.After, []repair.Edit{{Lines: sitemapLines}})
	}

	for i, r := range judge(fixed.After).out.Results {
		expectation := i < len(site.Expect)
		if r.Status == Pass || r.Status == Waived || !expectation && r.Severity < lint.Error && r.Check != lint.SiteBlocked.ID {
			continue
		}
		if expectation && kindOf(site.Expect[i]).beyondRobots {
			r.Status, r.Message, r.Fix = Fail, "No robots.txt can make this hold.", kindOf(site.Expect[i]).Fix
		}
		fixed.Remaining = append(fixed.Remaining, r)
		fixed.Unmet = fixed.Unmet || expectation && r.Status == Fail && r.Severity == lint.Error
	}
	return fixed, nil
}
