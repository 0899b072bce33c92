// Package markdown writes a report as a checklist for a ticket or a CI job summary.
package markdown

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Write renders the report.
func Write(w io.Writer, r *audit.Report) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "# robots.txt audit: %s\n\n%s\n", r.Decision(), r.Tally().Headline())
	for _, site := range r.WithRun() {
		if len(site.Results) > 0 {
			fmt.Fprintf(out, "\n## %s\n\n", Escape(site.Title()))
		}
		for _, result := range slices.Concat(site.Results, site.Resolved) {
			writeItem(out, result)
		}
	}
	if changes := r.Changes(); len(changes) > 0 {
		fmt.Fprint(out, "\n## Changes since the last run\n\n")
		for _, change := range changes {
			fmt.Fprintf(out, "- %s: %s\n", Escape(words.List(audit.Titles(change.Sites))), Escape(change.Text()))
		}
	}
	fmt.Fprintf(out, "\n**%s**\n", r.Decision())
	return out.Flush()
}

func writeItem(out io.Writer, r *audit.Result) {
	box := " "
	if r.Status == audit.Pass || r.Status == audit.Waived {
		box = "x"
	}
	fmt.Fprintf(out, "- [%s] **%s** %s. %s", box, r.Word(), Escape(r.Name()), Escape(r.Message))
	for _, remark := range []string{r.History(), r.WaiverText()} {
		if remark != "" {
			fmt.Fprintf(out, " (%s)", Escape(remark))
		}
	}
	fmt.Fprintln(out)
	if r.IsFinding() && r.Status != audit.Waived {
		if strings.Contains(r.Fix, "\n") {
			// Every line is indented, so none can end the block.
			fmt.Fprintf(out, "\n      %s\n\n", strings.ReplaceAll(r.Fix, "\n", "\n      "))
		} else {
			fmt.Fprintln(out, "  - "+Escape(r.Fix))
		}
	}
}

// Escape makes one line of text mean only itself.
func Escape(text string) string { return escaper.Replace(text) }

var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@&#8203;", // the zero-width space prevents a mention
)
