package terminal

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// itemIndent lines text up with what follows a badge.
const itemIndent = "            "

// Checklist writes every result, and ends in GO or NO-GO.
func (p Printer) Checklist(v *view.Report) {
	for _, site := range v.Sections {
		if len(site.Results) > 0 {
			p.siteChecklist(site)
		}
	}
	colour := red
	if v.Outcome == result.Pass {
		colour = green
	}
	fmt.Fprintln(p, p.styled(colour, v.Decision()))
}

func (p Printer) siteChecklist(site *result.Site) {
	fmt.Fprintln(p, p.styled(bold, site.Title()))
	// A file of key URLs would hide the other results, so its passes are only counted.
	passes, totals := map[string]int{}, map[string]int{}
	for i := range site.Results {
		r := &site.Results[i]
		totals[r.Expectation]++
		isOneOfMany := r.Name() != r.Expectation
		if r.Status == result.Pass && isOneOfMany {
			passes[r.Expectation]++
			continue
		}
		p.item(site, r)
	}
	for _, expectation := range slices.Sorted(maps.Keys(passes)) {
		share := words.Number(passes[expectation]) + " of " + words.Number(totals[expectation])
		fmt.Fprintf(p, "  %s  %s, %s\n", p.badge(result.LevelPass), expectation, share)
	}
	fmt.Fprintln(p)
}

func (p Printer) item(site *result.Site, r *result.Result) {
	fmt.Fprintf(p, "  %s  %s\n", p.badge(r.Level()), r.Name())

	// Editors and terminals turn file:line into a link.
	place := ""
	line := r.FirstEvidence().Line
	if site.Robots.File != "" && r.Status != result.Pass && line > 0 {
		place = fmt.Sprintf("%s:%d: ", site.Robots.File, line)
	}
	fmt.Fprintln(p, itemIndent+place+r.Message)

	if r.IsFinding() && r.Severity > result.Info {
		fix := strings.ReplaceAll(r.Fix, "\n", "\n"+itemIndent+"     ")
		fmt.Fprintln(p, p.styled(dim, itemIndent+"Fix: "+fix))
	}
}
