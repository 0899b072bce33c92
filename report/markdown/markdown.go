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
	title := "# robots.txt audit: " + v.Decision() + "\n"
	doc := &document{
		top:       title + paragraph(decided) + view.Headline(v.SiteCounts) + "\n\n",
		bottom:    "\n**" + v.Decision() + "**\n",
		elsewhere: "The workbook, the web page and the JSON have everything.",
	}
	addBlockers(doc, v)
	for _, site := range v.Sections {
		addSite(doc, v, site)
	}
	addChanges(doc, v)
	return doc.write(w)
}

func sectionTitle(text string) string { return "\n## " + Escape(text) + "\n\n" }

func addBlockers(doc *document, v *view.Report) {
	doc.startSection(sectionTitle("Blockers"))
	for _, f := range v.Blockers {
		name := f.Name()
		if len(v.Sites) > 1 {
			name += " on " + f.Site.Title()
		}
		doc.add(blocker, item(v, f.Result, name))
	}
}

func addSite(doc *document, v *view.Report, site *result.Site) {
	title := sectionTitle(site.Title())
	if source := v.Source(site); source != "" {
		title += Escape(source) + "\n\n"
	}
	doc.startSection(title)
	for _, r := range v.Checklist(site) {
		switch {
		case v.IsBlocker(r):
			doc.add(otherItem, itemName(r, r.Name())+" See Blockers.\n")
		case r.IsFinding() && r.Level() <= result.LevelWarning:
			doc.add(finding, item(v, r, r.Name()))
		default:
			doc.add(otherItem, item(v, r, r.Name()))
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
		doc.add(change, fmt.Sprintf("- %s: %s. %s\n", h.When(), Escape(h.Title()), Escape(h.Text())))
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
	text.WriteString(strings.TrimSpace(itemName(r, name) + " " + Escape(r.Message)))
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
