package news

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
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
	hasNote := func(r *result.Result) bool {
		return r.Status != result.Pass && notes[keys.Of(r.ID)].Cells != review.Cells{}
	}
	reviewed := report.Edited(hasNote, func(site *result.Site, r *result.Result) {
		note, refusal := notes[keys.Of(r.ID)], ""
		if note.Cells.AsksForWaiver() && r.IsFinding() && r.Status != result.Waived {
			note, refusal = a.waive(site, r, note)
		}
		notes[keys.Of(r.ID)] = note
		r.Review = note.Cells.Review()
		r.Review.Refusal = refusal
	})
	return reviewed, notes
}

// reviews is what decides on one run's waivers from the workbook.
type reviews struct {
	past   Past
	policy *policy.Policy
	now    time.Time
	open   map[string]*Finding // the past's, by ID
}

// acceptance is what a reviewer has waived. Histories and workbooks store its JSON form.
type acceptance struct {
	State
	Digest string `json:"sha256"` // of the site's robots.txt
	// WasOpen is set once a history has had the finding. If the history then lacks it, it was fixed and has returned.
	WasOpen bool `json:"was_open,omitempty"`
}

// waive returns the finding's note, and a sentence if the waiver has no effect.
func (a *reviews) waive(site *result.Site, r *result.Result, note review.Note) (review.Note, string) {
	grant, refusal := a.grantOf(site, r, note.Cells)
	isInForce := note.Accepted != ""
	if refusal != "" && (!r.Critical || !isInForce) {
		return note, "Not waived, because " + refusal + "."
	}
	accepted := a.acceptanceOf(site, r, note)
	if reason := a.whyEnded(site, r, accepted); reason != "" {
		note.Cells[review.StatusColumn] = review.WaiverEnded
		note.Accepted = ""
		return note.Touched(a.now), "The waiver has ended, because " + reason + "."
	}

	accepted.WasOpen = accepted.WasOpen || a.openFinding(r.ID) != nil
	encoded, _ := json.Marshal(accepted) // these types always can be
	if note.Accepted != string(encoded) {
		note.Accepted = string(encoded)
		note = note.Touched(a.now)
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
func (a *reviews) grantOf(site *result.Site, r *result.Result, cells review.Cells) (grant result.Grant, refusal string) {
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

// acceptanceOf returns what the note has accepted. For a new waiver, that is what the reviewer saw: the last run.
func (a *reviews) acceptanceOf(site *result.Site, r *result.Result, note review.Note) acceptance {
	var stored acceptance
	if err := json.Unmarshal([]byte(note.Accepted), &stored); err == nil {
		return stored
	}
	if f := a.openFinding(r.ID); f != nil {
		return acceptance{State: f.State, Digest: a.past.Sites[f.Site].Digest}
	}
	return acceptance{State: stateOf(r), Digest: site.Robots.SHA256}
}

func (a *reviews) whyEnded(site *result.Site, r *result.Result, accepted acceptance) string {
	const again = "; choose Waive again to accept it as it is now"
	hasSameInput := site.Robots.SHA256 == accepted.Digest && judgesFileAlone(r.Check)
	hasHistory := a.past.Sites != nil
	switch {
	case r.Critical:
		return "the problem has become critical"
	case hasHistory && accepted.WasOpen && a.openFinding(r.ID) == nil:
		return "the problem had gone, and is back" + again
	case r.Status == result.Unknown && accepted.Status == result.Fail:
		return ""
	case stateOf(r).isWorseThan(accepted.State, hasSameInput) || hasNewBadURL(r, stateOf(r), accepted.State):
		return "the problem has got worse" + again
	}
	return ""
}

func (a *reviews) openFinding(id string) *Finding {
	if a.open == nil {
		a.open = map[string]*Finding{}
		for _, findings := range a.past.Open {
			for i := range findings {
				a.open[findings[i].ID] = &findings[i]
			}
		}
	}
	return a.open[id]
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

// noteNewWaivers tells of the findings that the workbook waives from this run on, as one does of a config's waiver.
func (c *comparison) noteNewWaivers(key string, site *result.Site) {
	if !slices.ContainsFunc(site.Results, isWaivedInWorkbook) {
		return
	}
	isTold := map[string]bool{}
	for _, f := range c.past.Open[key] {
		isTold[f.ID] = f.Waived
	}
	for _, r := range site.Results {
		if !isWaivedInWorkbook(r) || isTold[r.ID] || isTold[r.Waiver.ID] {
			continue
		}
		isTold[r.Waiver.ID] = true
		c.decisions = append(c.decisions, fmt.Sprintf("A finding on %s was waived in the workbook: %s. The reason is %s.",
			ShortName(site.Title()), r.Title, describeGrant(r.Waiver.Grant)))
	}
}
