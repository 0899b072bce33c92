// Package terminal writes results for a person at a terminal, or for cron's mail.
package terminal

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Printer buffers text for one stream. Flush reports any failure to write.
type Printer struct {
	*bufio.Writer
	colour bool
}

// New returns a printer that uses colour on a terminal, unless NO_COLOR is set.
func New(w io.Writer) Printer {
	return Printer{bufio.NewWriter(w), IsTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

// IsTerminal reports whether a person is watching the stream.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	green  = "32"
	yellow = "33"
	purple = "35"
)

func (p Printer) paint(style, text string) string {
	if !p.colour || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// badge is a result's word, padded to a column.
func (p Printer) badge(r *audit.Result) string {
	style := map[string]string{"Error": red, "Warning": yellow, "Unknown": purple, "Pass": green}[r.Word()]
	return p.paint(cmp.Or(style, dim), fmt.Sprintf("%-7s", strings.ToUpper(r.Word())))
}

const indent = "           "

// Summary writes a portfolio's worst findings and what has changed.
func (p Printer) Summary(r *audit.Report) {
	const mostFindings, mostChanges = 25, 15
	open, _ := r.Findings()
	notable := slices.DeleteFunc(open, func(f audit.Finding) bool {
		return f.Status == audit.Fail && f.Severity == lint.Info && f.Site.Key != ""
	})
	for _, f := range notable[:min(len(notable), mostFindings)] {
		fmt.Fprintf(p, "%s  %s  %s\n         %s\n", p.badge(f.Result), p.paint(bold, f.Site.Title()), p.paint(dim, strings.TrimSuffix(f.Name()+", "+f.History(), ", ")), f.Message)
	}
	p.more(len(notable)-mostFindings, "finding")

	news := r.ChangedOrResolved()
	if len(news) > 0 {
		fmt.Fprintln(p)
		p.News(news[:min(len(news), mostChanges)])
		p.more(len(news)-mostChanges, "change")
	}
	if len(notable)+len(news) > 0 {
		fmt.Fprintln(p)
	}
	t := r.Tally()
	fmt.Fprintln(p, p.paint(bold, t.Headline()))
	if candidates := r.Candidates(); len(candidates) > 0 {
		fmt.Fprintf(p, "That includes %s.\n", words.List(audit.Titles(candidates)))
	}
	fmt.Fprint(p, words.Count(t.Open, "open finding"))
	if !r.Previous.IsZero() {
		fmt.Fprintf(p, " (%s new, %s worse), %s resolved", words.Number(t.New), words.Number(t.Worse), words.Number(t.Resolved))
	}
	fmt.Fprintf(p, ", %s waived.\n", words.Number(t.Waived))
}

func (p Printer) more(n int, noun string) {
	if n > 0 {
		fmt.Fprintf(p, "The reports have %s.\n", words.Count(n, "more "+noun))
	}
}

// News writes one line for each event.
func (p Printer) News(events []audit.Event) {
	for _, event := range events {
		fmt.Fprintln(p, event)
	}
}

// Checklist writes every result, and ends in GO or NO-GO.
func (p Printer) Checklist(r *audit.Report) {
	for _, site := range r.WithRun() {
		if len(site.Results) == 0 {
			continue
		}
		fmt.Fprintln(p, p.paint(bold, site.Title()))
		// A file of key URLs would bury the rest, so its passes are counted.
		passes, totals := map[string]int{}, map[string]int{}
		for _, result := range site.Results {
			totals[result.Expectation]++
			if result.Status == audit.Pass && result.Name() != result.Expectation {
				passes[result.Expectation]++
			} else {
				p.item(site, result)
			}
		}
		for _, label := range slices.Sorted(maps.Keys(passes)) {
			fmt.Fprintf(p, "  %s  %s, %s of %s\n", p.badge(&audit.Result{Status: audit.Pass}), label, words.Number(passes[label]), words.Number(totals[label]))
		}
		fmt.Fprintln(p)
	}
	style := red
	if r.Verdict() == audit.Pass {
		style = green
	}
	fmt.Fprintln(p, p.paint(style, r.Decision()))
}

func (p Printer) item(site *audit.Site, r *audit.Result) {
	fmt.Fprintf(p, "  %s  %s\n", p.badge(r), r.Name())
	// Editors and terminals turn file:line into a link.
	if site.Robots.File != "" && r.Status != audit.Pass && r.Example().Line > 0 {
		fmt.Fprintf(p, "%s%s:%d: %s\n", indent, site.Robots.File, r.Example().Line, r.Message)
	} else {
		fmt.Fprintln(p, indent+r.Message)
	}
	if r.IsFinding() && r.Severity > lint.Info {
		fmt.Fprintln(p, p.paint(dim, indent+"Fix: "+strings.ReplaceAll(r.Fix, "\n", "\n"+indent+"     ")))
	}
}
