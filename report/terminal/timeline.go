package terminal

import (
	"fmt"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const (
	timeFormat   = "2006-01-02 15:04"
	detailIndent = "       "
)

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
	name := strings.TrimSpace(f.Check + " " + f.Target)
	p.Line(fmt.Sprintf("  %s, %s  %s  %s", f.FirstSeen.Format(timeFormat), ending, f.Severity, name))
	p.Line(detailIndent + f.Message)
}
