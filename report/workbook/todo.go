package workbook

import (
	"cmp"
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
	maxFixLength     = 400
)

func (b *book) todoTable() table {
	type problem = view.Problem
	firstRows := b.firstFindingRows()
	c := newColumns(b, b.report.Problems)
	columns := []column{
		c.centred("#", 5, func(p problem) any { return p.Number }),
		c.centred("Level", 10, func(p problem) any { return levelBadge(p.Level) }),
		c.column("Problem", 32, b.styles.strong, func(p problem) any { return p.Title }),
		c.centred("Sites", 9, func(p problem) any {
			return jump{number: cmp.Or(len(p.Sites), len(p.Findings)), sheet: findingsSheet, row: firstRows[p.Number]}
		}),
		c.centred("New", 8, func(p problem) any { return numberOrBlank(p.News) }),
		c.text("Which sites", 26, func(p problem) any { return words.List(view.SiteNames(p.Sites)) }),
		c.text("What it means", 44, func(p problem) any {
			return p.Effect + "\n" + words.Clip(p.Example(), maxExampleLength)
		}),
		c.text("How to fix it", 42, func(p problem) any { return adviceForMeeting(p.Fix) }),
	}
	if !b.report.ForClient {
		columns = append(columns, c.text("Progress", 15, progress))
	}
	columns = append(columns, c.text("Check", 16, func(p problem) any { return p.Tag() }))
	return table{
		name:           todoSheet,
		columns:        columns,
		printedColumns: len(columns) - 1,
		rows:           len(b.report.Problems),
		emptyText:      "Nothing to do: no problem is open.",
	}
}

// adviceForMeeting leaves out advice on the config, unless there is no other, and the last lines of a long text.
func adviceForMeeting(fix string) string {
	advice := cmp.Or(words.ForClient(fix), fix)
	if len(advice) <= maxFixLength {
		return advice
	}
	if firstLines, _, found := strings.CutLast(advice[:maxFixLength], "\n"); found {
		return firstLines + " …"
	}
	return words.Clip(advice, maxFixLength)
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
