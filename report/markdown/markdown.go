// Package markdown writes a report as a checklist for a ticket or a CI job summary, and a comparison for a review.
package markdown

import (
	"fmt"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// Write renders the report.
func Write(w io.Writer, v *view.Report) error {
	decided := strings.Join(append([]string{v.Basis()}, v.Caveats...), " ")
	title := "# " + Escape(v.Title()) + ": " + v.Decision() + "\n"
	doc := &document{
		top:       title + paragraph(decided) + view.Headline(v.SiteCounts) + "\n\n",
		bottom:    "\n" + provenance(v) + "**" + v.Decision() + "**\n",
		elsewhere: "The workbook, the web page and the JSON have everything.",
	}
	addProblems(doc, v)
	addBlockers(doc, v)
	for _, site := range v.Sections {
		addSite(doc, v, site)
	}
	addChanges(doc, v)
	return doc.write(w)
}

func sectionTitle(text string) string { return "\n## " + Escape(text) + "\n\n" }

func provenance(v *view.Report) string {
	if text := view.ProvenanceText(v.Provenance); text != "" {
		return Escape(text) + "\n\n"
	}
	return ""
}

// maxProblems keeps the list short enough to leave room for the blockers.
const maxProblems = 50

// addProblems adds nothing for one site, whose own list says the same.
func addProblems(doc *document, v *view.Report) {
	if len(v.Sites) < 2 {
		return
	}
	doc.startSection(sectionTitle("The worst problems"))
	for _, p := range v.Problems[:min(len(v.Problems), maxProblems)] {
		doc.add(blocker, fmt.Sprintf("%d. **%s** %s. %s %s.\n", p.Number, view.LevelWord(p.Level),
			Escape(p.Title+" ["+p.Tag()+"]"), Escape(p.Effect), Escape(p.Where())))
	}
}

func addBlockers(doc *document, v *view.Report) {
	doc.startSection(sectionTitle("Blockers"))
	for _, f := range v.Blockers {
		name := view.Heading(f.Result)
		if len(v.Sites) > 1 {
			name += " on " + f.Site.Title()
		}
		doc.add(blocker, item(v, f.Result, name))
	}
}

func addSite(doc *document, v *view.Report, site *result.Site) {
	title := sectionTitle(site.Title())
	if source := strings.TrimSpace(v.Source(site) + " " + view.FileText(site.Robots)); source != "" {
		title += Escape(source) + "\n\n"
	}
	doc.startSection(title)
	for _, r := range v.Checklist(site) {
		switch {
		case v.IsBlocker(r):
			doc.add(otherItem, itemName(r, view.Heading(r))+" See Blockers.\n")
		case r.IsFinding() && r.Level() <= result.LevelWarning:
			doc.add(finding, item(v, r, view.Heading(r)))
		default:
			doc.add(otherItem, item(v, r, view.Heading(r)))
		}
	}
	if site.Patch != "" {
		shown := view.ShowPatch(site.Patch)
		intro := strings.TrimSpace("**" + view.PatchTitle + ".** " + Escape(shown.Warning))
		doc.add(patch, "\n"+intro+"\n"+codeBlock("", "diff", shown.Text))
	}
}

func addChanges(doc *document, v *view.Report) {
	doc.startSection(sectionTitle("What happened " + v.PeriodText()))
	for _, h := range v.Happenings {
		doc.add(change, fmt.Sprintf("- %s: %s. %s\n", h.When(), Escape(h.Heading()), Escape(h.Text())))
	}
}

func itemName(r *result.Result, name string) string {
	box := "[ ]"
	if r.Status == result.Pass || r.Status == result.Waived {
		box = "[x]"
	}
	return fmt.Sprintf("- %s **%s** %s.", box, view.LevelWord(r.Level()), Escape(name))
}

func item(v *view.Report, r *result.Result, name string) string {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(itemName(r, name) + " " + Escape(view.Detail(r))))
	for _, remark := range []string{view.TrendText(r), view.WaiverText(r)} {
		if remark != "" {
			fmt.Fprintf(&text, " (%s)", Escape(remark))
		}
	}
	text.WriteString("\n")
	for _, line := range view.TopURLs(r) {
		text.WriteString(subItem(line))
	}

	switch advice := v.Advice(r); {
	case strings.Contains(advice, "\n"):
		text.WriteString(codeBlock("  ", "", advice))
	case advice != "":
		text.WriteString(subItem(advice))
	}
	return text.String()
}

func subItem(line string) string { return "  - " + Escape(line) + "\n" }
