package terminal

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// itemIndent lines text up with what follows a badge.
const itemIndent = "            "

// Checklist writes GO or NO-GO, the blockers, and every item that was checked.
// It ends in GO or NO-GO again, because scripts read the last line.
func (p Printer) Checklist(v *view.Report) {
	p.decision(v)
	p.Line(v.Basis())
	p.caveats(v)
	p.blockers(v)
	for _, site := range v.Sections {
		p.siteChecklist(v, site)
	}
	p.Line("")
	p.caveats(v)
	p.decision(v)
}

func (p Printer) decision(v *view.Report) {
	colour := red
	if v.Outcome == result.Pass {
		colour = green
	}
	p.Line(p.styled(colour, v.Decision()))
}

func (p Printer) caveats(v *view.Report) {
	for _, caveat := range v.Caveats {
		p.Line(caveat)
	}
}

func (p Printer) blockers(v *view.Report) {
	if len(v.Blockers) > 0 {
		p.heading("Blockers")
	}
	for _, blocker := range v.Blockers {
		name := view.Heading(blocker.Result)
		if len(v.Sites) > 1 {
			name += " on " + blocker.Site.Title()
		}
		p.itemName(blocker.Level(), name)
		p.itemDetails(v, blocker)
	}
}

func (p Printer) siteChecklist(v *view.Report, site *result.Site) {
	items := v.Checklist(site)
	if len(items) == 0 {
		return
	}
	p.heading(site.Title())
	if source := v.Source(site); source != "" {
		p.Line("  " + source)
	}
	for _, r := range items {
		if v.IsBlocker(r) {
			p.itemName(r.Level(), view.Heading(r)+" (see Blockers)")
			continue
		}
		p.itemName(r.Level(), view.Heading(r))
		p.itemDetails(v, result.Finding{Result: r, Site: site})
	}
	if site.Patch != "" {
		p.patch(site)
	}
}

func (p Printer) heading(text string) { p.Line("\n" + p.styled(bold, text)) }

func (p Printer) itemName(level result.Level, name string) {
	p.Line("  " + p.badge(level) + "  " + name)
}

func (p Printer) itemDetails(v *view.Report, f result.Finding) {
	if detail := view.Detail(f.Result); detail != "" {
		p.Line(itemIndent + placeOf(f) + detail)
	}
	for _, line := range view.TopURLs(f.Result) {
		p.Line(itemIndent + "- " + line)
	}
	if waiver := view.WaiverText(f.Result); waiver != "" {
		p.Line(itemIndent + waiver)
	}
	if advice := v.Advice(f.Result); advice != "" && !f.IsRemark() {
		advice = strings.ReplaceAll(advice, "\n", "\n"+itemIndent+"     ")
		p.Line(p.styled(dim, itemIndent+"Fix: "+advice))
	}
}

// placeOf returns "file:line: ", which editors and terminals turn into a link.
func placeOf(f result.Finding) string {
	line := f.FirstEvidence().Line
	if f.Site.Robots.File == "" || f.Status == result.Pass || line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", f.Site.Robots.File, line)
}

// patch is not indented, so that a copy of it applies.
func (p Printer) patch(site *result.Site) {
	patch := view.ShowPatch(site.Patch)
	p.heading(view.PatchTitle + " of " + site.Site)
	if patch.Warning != "" {
		p.Line(patch.Warning)
	}
	p.Line(patch.Text)
}
