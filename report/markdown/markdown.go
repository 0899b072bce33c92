// Package markdown writes a report as a checklist for a ticket or a CI job summary.
package markdown

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// Write renders the report.
func Write(w io.Writer, v *view.Report) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "# robots.txt audit: %s\n\n%s\n", v.Decision(), view.Headline(v.SiteCounts))
	for _, site := range v.Sections {
		if len(site.Results) > 0 {
			fmt.Fprintf(out, "\n## %s\n\n", Escape(site.Title()))
		}
		for _, r := range slices.Concat(site.Results, site.Resolved) {
			writeItem(out, &r)
		}
	}
	if len(v.Happenings) > 0 {
		fmt.Fprintf(out, "\n## What happened %s\n\n", v.PeriodText())
	}
	for _, h := range v.Happenings {
		fmt.Fprintf(out, "- %s: %s. %s\n", h.When(), Escape(h.Title()), Escape(h.Text()))
	}
	fmt.Fprintf(out, "\n**%s**\n", v.Decision())
	return out.Flush()
}

func writeItem(out io.Writer, r *result.Result) {
	isDone := r.Status == result.Pass || r.Status == result.Waived
	box := "[ ]"
	if isDone {
		box = "[x]"
	}
	fmt.Fprintf(out, "- %s **%s** %s. %s", box, view.LevelWord(r.Level()), Escape(r.Name()), Escape(r.Message))
	for _, remark := range []string{view.TrendText(r), view.WaiverText(r)} {
		if remark != "" {
			fmt.Fprintf(out, " (%s)", Escape(remark))
		}
	}
	fmt.Fprintln(out)
	if r.IsFinding() && !isDone {
		writeFix(out, r.Fix)
	}
}

func writeFix(out io.Writer, fix string) {
	if !strings.Contains(fix, "\n") {
		fmt.Fprintln(out, "  - "+Escape(fix))
		return
	}
	// Every line is indented, so none can end the code block.
	const indent = "\n      "
	fmt.Fprint(out, indent, strings.ReplaceAll(fix, "\n", indent), "\n\n")
}

// Escape keeps one line of text from being read as Markdown.
func Escape(text string) string { return escaper.Replace(text) }

var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
	"@", "@&#8203;", // the zero-width space prevents a mention
)
