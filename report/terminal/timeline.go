package terminal

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const minute = "2006-01-02 15:04"

// Timeline writes a site's versions, each with its effects, and its findings.
func (p Printer) Timeline(t history.Timeline) {
	fmt.Fprintf(p, "%s\n\nVersions\n", p.paint(bold, words.Visible(t.Site)))
	for i, version := range t.Versions {
		what := words.Count(len(version.Text), "byte")
		if version.Missing {
			what = "no robots.txt"
		}
		fmt.Fprintf(p, "  %d  %s  %s\n", i+1, version.At.Format(minute), what)
		if i > 0 && len(version.Changes) == 0 {
			fmt.Fprintln(p, "       No effect on any crawler.")
		}
		for _, change := range version.Changes {
			fmt.Fprintln(p, "       "+change.Message)
		}
	}
	if len(t.Versions) == 0 {
		fmt.Fprintln(p, "  None: its robots.txt has never been read.")
	}
	fmt.Fprint(p, "\nFindings\n")
	for _, f := range t.Findings {
		until := "still open"
		if f.Ending != "" {
			until = f.Ending + " " + f.Ended.Format(minute)
		}
		fmt.Fprintf(p, "  %s, %s  %s  %s\n       %s\n", f.FirstSeen.Format(minute), until, f.Severity, strings.TrimSpace(f.Check+" "+f.Target), f.Message)
	}
	if len(t.Findings) == 0 {
		fmt.Fprintln(p, "  None.")
	}
}
