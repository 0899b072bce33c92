package workbook

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const (
	findingsSheet = "Findings"
	idHeader      = "ID"
)

type finding = result.Finding

// findingRow is a row of the Findings sheet.
type findingRow struct {
	finding
	notes view.RowNotes
}

func (b *book) findingRows() []findingRow {
	// Remarks come last on this sheet, so that reviewers can keep notes on them too.
	findings := slices.Concat(b.report.Open, b.report.Remarks)
	rows := make([]findingRow, len(findings))
	for i, f := range findings {
		rows[i] = findingRow{finding: f, notes: b.report.NotesOn(f.Result)}
	}
	return rows
}

func (b *book) findingsTable(findings []findingRow) table {
	siteOf := func(row int) *result.Site { return findings[row].Site }
	c := newColumns(b, findings)
	columns := []column{
		c.centred("Level", 10, func(f findingRow) any { return levelBadge(f.Level()) }),
		b.siteColumn(siteOf),
	}
	columns = append(columns, b.labelColumns(siteOf)...)
	columns = append(columns,
		c.text("Problem", 56, func(f findingRow) any { return f.Message }),
		c.text("Expected", 28, func(f findingRow) any { return f.Expected }),
		c.text("Found", 24, func(f findingRow) any { return f.Found }),
		c.text("Example URL", 22, exampleLink),
		c.centred("Line", 7, func(f findingRow) any { return numberOrBlank(f.FirstEvidence().Line) }),
		c.code("Line text", 26, func(f findingRow) any { return f.FirstEvidence().Text }),
		c.text("How to fix it", 46, func(f findingRow) any { return f.Fix }),
		c.centred("Trend", 11, func(f findingRow) any { return trendWord(f.finding) }),
		c.date("First seen", func(f findingRow) any { return f.FirstSeen }),
		c.text("Check", 22, func(f findingRow) any { return f.Check }),
		c.code(idHeader, 19, func(f findingRow) any { return f.notes.ID }),
	)
	if !b.report.ForClient {
		columns = append(columns, b.reviewColumns(func(row int) string { return findings[row].notes.ID })...)
	}
	if slices.ContainsFunc(findings, func(f findingRow) bool { return len(f.notes.Separate) > 0 }) {
		columns = append(columns, c.text("Notes on its other URLs", 46, b.separateNotesText))
	}
	return table{
		name:          findingsSheet,
		columns:       columns,
		rows:          len(findings),
		frozenColumns: 2,
		emptyText:     "Nothing to report: no finding is open.",
	}
}

func (b *book) reviewColumns(idOf func(row int) string) []column {
	widths := [len(review.Columns)]float64{15, 16, 40}
	columns := make([]column, len(review.Columns))
	for i, header := range review.Columns {
		value := func(row int) any { return b.report.Notes[idOf(row)].Cells[i] }
		columns[i] = column{header: header, width: widths[i], style: b.styles.input, value: value}
	}
	columns[0].choices = []string{"To fix", "In progress", "Fixed", "Accepted", "Ask the client"}
	return columns
}

func (b *book) waivedTable() table {
	findings := b.report.Waived
	c := newColumns(b, findings)
	columns := []column{
		b.siteColumn(func(row int) *result.Site { return findings[row].Site }),
		c.text("Problem", 64, func(f finding) any { return f.Message }),
	}
	if !b.report.ForClient {
		columns = append(columns, c.text("Reason", 40, func(f finding) any { return f.Waiver.Reason }))
	}
	columns = append(columns,
		c.date("Until", func(f finding) any { return f.Waiver.Until }),
		c.centred("Trend", 11, trendWord),
		c.date("First seen", func(f finding) any { return f.FirstSeen }),
		c.text("Check", 28, func(f finding) any { return f.Name() }),
		c.code(idHeader, 19, func(f finding) any { return f.ID }),
	)
	return table{
		name:          "Waived",
		columns:       columns,
		rows:          len(findings),
		frozenColumns: 1,
		emptyText:     "No finding is waived.",
	}
}

func levelBadge(level result.Level) badge { return badge(view.LevelWord(level)) }

func exampleLink(f findingRow) any {
	evidence := f.FirstEvidence()
	// A made-up URL shows a verdict, and is no page to visit.
	if evidence.URL == "" || evidence.Example {
		return link{text: evidence.URL}
	}
	return link{text: evidence.URL, url: view.URLOn(f.Site, evidence.URL)}
}

func trendWord(f finding) any {
	switch {
	case f.HasExpiredWaiver():
		return "Waiver ended"
	case f.Trend == result.Open:
		return "Still open"
	}
	return words.Capital(string(f.Trend))
}
