package terminal

import (
	"fmt"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const (
	timeFormat   = "2006-01-02 15:04"
	detailIndent = "       "
)

// Clauses writes how a site met each clause in a period.
func (p Printer) Clauses(trail *result.Trail, period result.Period) {
	fmt.Fprint(p, "\nClauses")
	if !period.Since.IsZero() {
		fmt.Fprintf(p, " from %s to %s", view.Day(period.Since), view.Day(period.Until))
	}
	fmt.Fprintln(p)
	for _, fact := range view.RunFacts(trail) {
		p.Line("  " + fact)
	}
	for i := range trail.Compliance {
		r := &trail.Compliance[i]
		p.Line(
			fmt.Sprintf("  %s: passed in %s of %s; %s failed, %s waived, %s not seen", r.Clause, words.Number(r.Passed),
				words.Count(r.Total(), "run"), words.Number(r.Failed), words.Number(r.Waived), words.Number(r.Unseen)),
		)
		for _, change := range r.States {
			p.Line(detailIndent + change.Since.Format(timeFormat) + "  " + view.StateWord(change.State))
		}
	}
}

// Timeline writes a site's versions, each with its effects, and its findings.
func (p Printer) Timeline(timeline news.Timeline) {
	p.Line(p.styled(bold, words.Visible(timeline.Site)))
	if !timeline.Removed.IsZero() {
		fmt.Fprintf(p, "It was removed from the config on %s.\n", timeline.Removed.Format(timeFormat))
	}
	fmt.Fprint(p, "\nVersions\n")
	if len(timeline.Versions) == 0 {
		fmt.Fprintln(p, "  None: its robots.txt has never been read.")
	}
	for i := range timeline.Versions {
		p.version(timeline, i)
	}

	fmt.Fprint(p, "\nFindings\n")
	if len(timeline.Findings) == 0 {
		fmt.Fprintln(p, "  None.")
	}
	for _, f := range timeline.Findings {
		p.pastFinding(f, timeline.Removed)
	}
}

func (p Printer) version(timeline news.Timeline, index int) {
	version := timeline.Versions[index]
	size := words.Count(len(version.Text), "byte")
	if version.IsMissing() {
		size = "no robots.txt"
	}
	fmt.Fprintf(p, "  %d  %s  %s\n", index+1, version.At.Format(timeFormat), size)

	changes := timeline.ChangesAt(index)
	if index > 0 && len(changes) == 0 {
		p.Line(detailIndent + "No effect on any crawler.")
	}
	for _, change := range changes {
		p.Line(detailIndent + change.Message)
	}
}

func (p Printer) pastFinding(f news.Finding, siteRemoved time.Time) {
	ending := "still open"
	switch {
	case f.Ending != "":
		ending = string(f.Ending) + " " + f.Ended.Format(timeFormat)
	case !siteRemoved.IsZero():
		ending = "not audited since " + siteRemoved.Format(timeFormat)
	}
	name := view.Heading(f.AsResult())
	p.Line(fmt.Sprintf("  %s, %s  %s  %s", f.FirstSeen.Format(timeFormat), ending, f.Severity, name))
	p.Line(detailIndent + f.Message)
}
