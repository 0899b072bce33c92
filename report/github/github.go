// Package github writes a report as the workflow commands that GitHub Actions turns into annotations.
package github

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// maxShown is how many annotations of each level GitHub shows for one step. The rest are only in its log.
const maxShown = 10

// Write renders the report. Its first command gives the decision, and so does its last line.
func Write(w io.Writer, v *view.Report) error {
	annotations := annotationsOf(v)
	summary := []string{v.Basis()}
	if len(v.Candidates) > 0 {
		summary = append(summary, v.CandidatesText())
	}
	summary = append(summary, v.Caveats...)
	if hasTooMany(annotations) {
		const note = "GitHub shows only %d annotations of each level. The log of this step has them all."
		summary = append(summary, fmt.Sprintf(note, maxShown))
	}

	if provenance := view.ProvenanceText(v.Provenance); provenance != "" {
		summary = append(summary, provenance)
	}

	out := bufio.NewWriter(w)
	title := "robots.txt audit: " + v.Decision()
	fmt.Fprintln(out, annotation{level: levelNotice, title: title, message: strings.Join(summary, "\n")})
	for _, a := range annotations {
		fmt.Fprintln(out, a)
	}
	fmt.Fprintln(out, v.Decision())
	return out.Flush()
}

// annotationsOf returns one annotation for each finding, worst first, and only then those
// for their further lines. So one finding with many lines cannot push another out of view.
func annotationsOf(v *view.Report) []annotation {
	isBlocker := func(f result.Finding) bool { return v.IsBlocker(f.Result) }
	// The summary already names what was not checked.
	isSkipped := func(f result.Finding) bool { return view.IsSkipped(f.Result) }
	findings := slices.Concat(
		v.Blockers,
		slices.DeleteFunc(slices.Clone(v.Open), isBlocker),
		slices.DeleteFunc(slices.Clone(v.Remarks), isSkipped),
	)

	var first, further []annotation
	for _, f := range findings {
		a := annotationOf(v, f)
		lines := linesOf(v.Members(f.Result))
		if a.file == "" || len(lines) == 0 {
			first = append(first, a)
			continue
		}
		a.line = lines[0]
		first = append(first, a)
		a.message = "This line is part of the same problem. " + f.Message
		for _, line := range lines[1:] {
			a.line = line
			further = append(further, a)
		}
	}
	return append(first, further...)
}

func annotationOf(v *view.Report, f result.Finding) annotation {
	level := levelWarning
	switch {
	case v.IsBlocker(f.Result):
		level = levelError
	case f.IsRemark():
		level = levelNotice
	}
	// The log shows only the message, so that names the site.
	lines := append([]string{f.Site.Site + ": " + f.Message}, view.TopURLs(f.Result)...)
	if advice := v.Advice(f.Result); advice != "" {
		lines = append(lines, "Fix: "+advice)
	}
	return annotation{
		level:   level,
		file:    pathInRepository(f.Site.Robots.File),
		title:   view.Heading(f.Result) + " on " + f.Site.Title(),
		message: strings.Join(lines, "\n"),
	}
}

// linesOf returns the distinct lines in the results' evidence.
func linesOf(results []*result.Result) []int {
	var lines []int
	for _, r := range results {
		for _, evidence := range r.Evidence {
			if evidence.Line > 0 && !slices.Contains(lines, evidence.Line) {
				lines = append(lines, evidence.Line)
			}
		}
	}
	return lines
}

func hasTooMany(annotations []annotation) bool {
	counts := map[level]int{levelNotice: 1} // the summary
	for _, a := range annotations {
		counts[a.level]++
	}
	return max(counts[levelError], counts[levelWarning], counts[levelNotice]) > maxShown
}
