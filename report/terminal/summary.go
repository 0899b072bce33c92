package terminal

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// The most items that a summary lists.
const (
	maxFindings = 25
	maxChanges  = 15
)

// Summary writes a portfolio's worst findings, what has changed, and the totals.
func (p Printer) Summary(v *view.Report) {
	findings := slices.Clone(v.Open)
	// A remark on the run itself, such as an unused waiver, is for whoever reads this.
	for _, f := range v.Remarks {
		if f.Site.IsPlaceholder() {
			findings = append(findings, f)
		}
	}
	shownIDs := map[string]bool{}
	for _, f := range findings[:min(len(findings), maxFindings)] {
		p.finding(f)
		shownIDs[f.ID] = true
	}
	p.countOmitted(len(findings)-maxFindings, "finding")

	if len(findings) > 0 {
		fmt.Fprintln(p)
	}
	p.period(v, shownIDs)
	p.totals(v)
}

// period leaves out the start of a finding that is already shown, with its date.
func (p Printer) period(v *view.Report, shownIDs map[string]bool) {
	happenings := slices.DeleteFunc(slices.Clone(v.Happenings), func(h view.Happening) bool {
		return h.What == view.WhatNew && len(h.Sites) <= 1 && shownIDs[h.ID]
	})
	if len(happenings) == 0 {
		return
	}
	fmt.Fprintln(p, p.styled(bold, "What happened "+v.PeriodText()))
	for _, h := range happenings[:min(len(happenings), maxChanges)] {
		p.Line(p.styled(dim, h.When()) + "  " + h.Title())
		p.Line("          " + h.Text())
	}
	p.countOmitted(len(happenings)-maxChanges, "event")
	fmt.Fprintln(p)
}

// Events writes a few lines for each event.
func (p Printer) Events(events []news.Event) {
	for _, event := range events {
		p.Line(event.String())
	}
}

func (p Printer) finding(f result.Finding) {
	details := f.Name()
	if trend := view.TrendText(f.Result); trend != "" {
		details += ", " + trend
	}
	p.Line(p.badge(f.Level()) + "  " + p.styled(bold, f.Site.Title()) + "  " + p.styled(dim, details))
	p.Line("          " + f.Message)
}

func (p Printer) countOmitted(omitted int, noun string) {
	if omitted > 0 {
		fmt.Fprintf(p, "The reports have %s.\n", words.Count(omitted, "more "+noun))
	}
}

func (p Printer) totals(v *view.Report) {
	fmt.Fprintln(p, p.styled(bold, view.Headline(v.SiteCounts)))
	if len(v.Candidates) > 0 {
		p.Line(v.CandidatesText())
	}
	fmt.Fprint(p, words.Count(len(v.Open), "open finding"))
	if v.HasPreviousRun() {
		fmt.Fprintf(p, " (%s new, %s worse)", words.Number(v.NewCount), words.Number(v.WorseCount))
		fmt.Fprintf(p, ", %s resolved", words.Number(len(v.Resolved)))
	}
	fmt.Fprintf(p, ", %s waived.", words.Number(len(v.Waived)))
	if len(v.Remarks) > 0 {
		fmt.Fprintf(p, " The reports also have %s.", words.Count(len(v.Remarks), "remark"))
	}
	fmt.Fprintln(p)
}
