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
	maxProblems = 20
	maxChanges  = 15
	// maxSpelledOut is the most findings of one problem that each get their message.
	maxSpelledOut = 3
)

const problemIndent = "          "

// Summary writes a portfolio's worst problems, what has changed, and the totals.
func (p Printer) Summary(v *view.Report) {
	shownIDs := map[string]bool{}
	for _, problem := range v.Problems[:min(len(v.Problems), maxProblems)] {
		p.problem(&problem)
		for _, f := range problem.Findings {
			shownIDs[f.ID] = true
		}
	}
	p.countOmitted(len(v.Problems)-maxProblems, "problem")
	// A remark on the run itself, such as an unused waiver, is for whoever reads this.
	remarks := slices.DeleteFunc(
		slices.Clone(v.Remarks),
		func(f result.Finding) bool { return !f.Site.IsPlaceholder() },
	)
	for _, f := range remarks[:min(len(remarks), maxProblems)] {
		p.problem(&view.Problem{Level: f.Level(), Title: f.Title, Findings: []result.Finding{f}})
	}

	if len(v.Problems)+len(remarks) > 0 {
		fmt.Fprintln(p)
	}
	p.period(v, shownIDs)
	p.totals(v)
}

// period leaves out the start of a finding that is already shown, with its date.
func (p Printer) period(v *view.Report, shownIDs map[string]bool) {
	happenings := slices.DeleteFunc(slices.Clone(v.Happenings), func(h view.Happening) bool {
		return h.What == view.WhatNew && shownIDs[h.ID]
	})
	if len(happenings) == 0 {
		return
	}
	fmt.Fprintln(p, p.styled(bold, "What happened "+v.PeriodText()))
	for _, h := range happenings[:min(len(happenings), maxChanges)] {
		p.Line(p.styled(dim, h.When()) + "  " + h.Heading())
		p.Line(problemIndent + h.Text())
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

func (p Printer) problem(problem *view.Problem) {
	p.Line(p.badge(problem.Level) + "  " + p.styled(bold, problem.Title) + " " + p.styled(dim, "["+problem.Tag()+"]"))
	if len(problem.Findings) > maxSpelledOut {
		where := problem.Where()
		if problem.News > 0 {
			where += " (" + words.Number(problem.News) + " new or worse)"
		}
		p.Line(problemIndent + where)
		p.Line(problemIndent + problem.Example())
		return
	}
	for _, f := range problem.Findings {
		place := view.InOwnLetters(f.Site.Title())
		if trend := view.TrendText(f.Result); trend != "" {
			place += ", " + trend
		}
		p.Line(problemIndent + place + ": " + f.Message)
	}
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
	if v.Skipped > 0 {
		p.Line(view.SkippedText(v.Skipped))
	}
	fmt.Fprint(p, v.TotalsText())
	if v.HasPreviousRun() {
		fmt.Fprintf(p, " (%s new, %s worse)", words.Number(v.NewCount), words.Number(v.WorseCount))
		fmt.Fprintf(p, ", %s resolved since the last run", words.Number(len(v.Resolved)))
	}
	fmt.Fprintf(p, ", %s waived.", words.Number(len(v.Waived)))
	if len(v.Remarks) > 0 {
		fmt.Fprintf(p, " The reports also have %s.", words.Count(len(v.Remarks), "remark"))
	}
	fmt.Fprintln(p)
}
