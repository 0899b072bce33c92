package news

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// ApplyReviews returns a copy of the report whose findings have their notes, and are waived where a reviewer
// asks for that. It also returns the notes, in which waivers have begun and ended. The past may be zero.
func ApplyReviews(
	past Past, p *policy.Policy, report *result.Report, notes review.Notes, keys review.Keys,
) (*result.Report, review.Notes) {
	a := &reviews{past: past, policy: p, now: report.Started}
	notes = maps.Clone(notes)
	isPresent := map[string]bool{}
	hasNote := func(r *result.Result) bool {
		return r.Status != result.Pass && notes[keys.Of(r.ID)].Cells != review.Cells{}
	}
	reviewed := report.Edited(hasNote, func(site *result.Site, r *result.Result) {
		key := keys.Of(r.ID)
		isPresent[key] = true
		refusal := ""
		if notes[key].Cells.AsksForWaiver() && r.IsFinding() && r.Status != result.Waived {
			notes[key], refusal = a.waive(site, r, notes[key])
		}
		r.Review = notes[key].Cells.Review()
		r.Review.Refusal = refusal
	})
	markWhatIsGone(notes, isPresent, report)
	return reviewed, notes
}

// markWhatIsGone notes each waived finding that a site no longer has, so that its return is not waived.
func markWhatIsGone(notes review.Notes, isPresent map[string]bool, report *result.Report) {
	sites := sync.OnceValue(func() map[string]*result.Site {
		byDigest := make(map[string]*result.Site, len(report.Sites))
		for i := range report.Sites {
			byDigest[siteDigest(&report.Sites[i])] = &report.Sites[i]
		}
		return byDigest
	})
	for key, note := range notes {
		if note.Accepted == "" || isPresent[key] {
			continue
		}
		accepted, ok := parseSighting(note.Accepted)
		if site := sites()[accepted.Site]; ok && !accepted.IsGone && site != nil && site.WasSeenBy(accepted.Check) {
			accepted.IsGone = true
			note.Accepted = accepted.String()
			notes[key] = note.Touched(report.Started)
		}
	}
}

// reviews is what decides on one run's waivers from the workbook.
type reviews struct {
	past   Past
	policy *policy.Policy
	now    time.Time
}

// waive returns the finding's note, and a sentence if the waiver has no effect.
func (a *reviews) waive(site *result.Site, r *result.Result, note review.Note) (review.Note, string) {
	accepted, isRecorded := parseSighting(note.Accepted)
	if !isRecorded {
		accepted = a.lastSighting(site, r)
	}
	if reason := whyEnded(site, r, accepted); reason != "" {
		note.Cells[review.StatusColumn] = review.WaiverEnded
		note.Accepted = ""
		return note.Touched(a.now), "The waiver has ended, because " + reason + "."
	}
	if !isRecorded {
		note.Accepted = accepted.String()
		note = note.Touched(a.now)
	}
	grant, refusal := a.grantOf(site, r, note.Cells)
	if refusal != "" {
		return note, "Not waived, because " + refusal + "."
	}
	// What could not be seen is not what was accepted. The waiver waits until the site is seen again.
	if r.Status == result.Unknown && accepted.Status == result.Fail {
		return note, ""
	}
	r.Waive(grant, a.now)
	for i := 0; r.Outage && i < len(site.Results); i++ {
		if effect := &site.Results[i]; effect.IsEffectOf(r) {
			effect.Waive(grant, a.now)
		}
	}
	return note, ""
}

// grantOf returns the terms that the cells ask for, or why they cannot be granted.
func (a *reviews) grantOf(
	site *result.Site,
	r *result.Result,
	cells review.Cells,
) (grant result.Grant, refusal string) {
	grant = result.Grant{Source: result.FromWorkbook, Reason: words.Visible(words.Tidy(cells[review.NotesColumn]))}
	until := words.Tidy(cells[review.UntilColumn])
	var isDate bool
	grant.Until, isDate = words.ParseDate(until)
	grant.ID = result.NewSignature(string(grant.Source), site.HistoryKey(), r.Check, grant.Reason, until)
	switch {
	case !a.policy.Allows(result.FromWorkbook):
		refusal = `"waivers_from" in the config allows no waivers from the workbook; ask for one in the config`
	case r.Critical:
		refusal = "the workbook cannot waive a critical error; fix it, or change the site's policy"
	case grant.Reason == "":
		refusal = "it has no reason; write one under Notes"
	case until != "" && !isDate:
		refusal = "its Until " + words.NotADate(until)
	}
	return grant, refusal
}

// lastSighting stands in for what the reviewer saw, where the workbook has no record of that.
func (a *reviews) lastSighting(site *result.Site, r *result.Result) sighting {
	for _, f := range a.past.Open[site.HistoryKey()] {
		if f.ID == r.ID {
			last := sightingOf(site, r, f.State)
			last.File = ""
			return last
		}
	}
	return sightingOf(site, r, stateOf(r))
}

func whyEnded(site *result.Site, r *result.Result, accepted sighting) string {
	const again = "; choose Waive again to accept it as it is now"
	switch {
	case r.Critical && !accepted.Critical:
		return "the problem has become critical"
	case accepted.IsGone:
		return "the problem had gone, and is back" + again
	case r.Status == result.Unknown && accepted.Status == result.Fail:
		return ""
	case sightingOf(site, r, stateOf(r)).exceeds(accepted, r):
		return "the problem has got worse since the workbook showed it" + again
	}
	return ""
}

func isWaivedInWorkbook(r result.Result) bool {
	return r.Status == result.Waived && r.Waiver.Source == result.FromWorkbook && r.IsFinding()
}

// approveDrift makes the site's file its baseline, if a reviewer has waived its drift.
func (c *comparison) approveDrift(stored *Site, site *result.Site) {
	i := slices.IndexFunc(site.Results, func(r result.Result) bool {
		return r.Check == check.Drift.ID && isWaivedInWorkbook(r)
	})
	if i < 0 {
		return
	}
	c.decisions = append(c.decisions, fmt.Sprintf("The robots.txt of %s was approved in the workbook: %s.",
		ShortName(site.Title()), words.Quote(site.Results[i].Waiver.Reason)))
	stored.Baseline = check.Baseline{At: c.now, Digest: site.Robots.SHA256}
	site.Results = slices.Delete(site.Results, i, i+1)
	// This withdraws the finding. Nothing was fixed.
	site.NotChecked = append(slices.Clip(site.NotChecked), check.Drift.ID)
}

// noteNewWaivers tells of the findings that the workbook waives from this run on, or on other terms.
func (c *comparison) noteNewWaivers(key string, site *result.Site) {
	if !slices.ContainsFunc(site.Results, isWaivedInWorkbook) {
		return
	}
	isTold := map[string]bool{}
	for _, f := range c.past.Open[key] {
		if f.Waived {
			isTold[f.WaiverID] = true
		}
	}
	for _, r := range site.Results {
		if !isWaivedInWorkbook(r) || isTold[r.Waiver.ID] {
			continue
		}
		isTold[r.Waiver.ID] = true
		c.decisions = append(
			c.decisions,
			fmt.Sprintf("A finding on %s was waived in the workbook: %s. The reason is %s.",
				ShortName(site.Title()), r.Title, describeGrant(r.Waiver.Grant)),
		)
	}
}
