package workbook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const todoSheet = "To do"

// The sheet must print on a few pages, so a long text is cut. The Findings sheet has it whole.
const (
	maxExampleLength = 220
	maxFixLength     = 300
)

func (b *book) todoTable() table {
	type problem = view.Problem
	firstRows := b.firstFindingRows()
	c := newColumns(b, b.report.Problems)
	columns := []column{
		c.centred("#", 6, func(p problem) any { return p.Number }),
		c.centred("Level", 10, func(p problem) any { return levelBadge(p.Level) }),
		c.column("Problem", 36, b.styles.strong, func(p problem) any { return p.Title }),
		c.centred("Sites", 9, func(p problem) any {
			return jump{text: countOfSites(&p), sheet: findingsSheet, row: firstRows[p.Number]}
		}),
		c.text("Which sites", 28, func(p problem) any { return words.List(view.SiteNames(p.Sites)) }),
		c.text("What it means", 48, func(p problem) any {
			return p.Effect + "\n" + words.Clip(p.Example(), maxExampleLength)
		}),
		// Advice on the config is for the one who runs the audit, and not for the meeting.
		c.text("How to fix it", 44, func(p problem) any { return words.Clip(adviceForMeeting(p.Fix), maxFixLength) }),
	}
	if !b.report.ForClient {
		columns = append(columns, c.text("Progress", 16, progress))
	}
	columns = append(columns, c.text("Check", 16, func(p problem) any { return p.Tag() }))
	return table{name: todoSheet, columns: columns, rows: len(b.report.Problems), emptyText: "Nothing to do: no problem is open."}
}

func adviceForMeeting(fix string) string {
	if onSite := words.ForClient(fix); onSite != "" {
		return onSite
	}
	return fix
}

func countOfSites(p *view.Problem) string {
	text := words.Number(len(p.Sites))
	if p.Sites == nil {
		text = words.Count(len(p.Findings), "case")
	}
	if p.News > 0 {
		text += "\n" + words.Number(p.News) + " new"
	}
	return text
}

// firstFindingRows returns the index on the Findings sheet of each problem's first row, by its number.
func (b *book) firstFindingRows() map[int]int {
	rows := make(map[int]int, len(b.report.Problems))
	for i, f := range slices.Backward(b.report.Open) {
		rows[b.report.ProblemOf(f.Result).Number] = i
	}
	return rows
}

// progress sums up what reviewers have typed on the problem's findings.
func progress(p view.Problem) any {
	counts := map[string]int{}
	assignees := map[string]bool{}
	for _, f := range p.Findings {
		if f.Review != nil {
			counts[f.Review.Status]++
			assignees[f.Review.Assignee] = true
		}
	}
	delete(counts, "")
	delete(assignees, "")
	var lines []string
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprintf("%s: %d of %d", status, counts[status], len(p.Findings)))
	}
	lines = append(lines, words.List(slices.Sorted(maps.Keys(assignees))))
	return words.Clip(strings.TrimSpace(strings.Join(lines, "\n")), maxExampleLength)
}
