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

// findingRow is a row that reviewers can keep notes on.
type findingRow struct {
	finding
	notes view.RowNotes
}

func (b *book) findingRows(findings []finding) []findingRow {
	rows := make([]findingRow, len(findings))
	for i, f := range findings {
		rows[i] = findingRow{finding: f, notes: b.report.NotesOn(f.Result)}
	}
	return rows
}

// leadingColumns are the site, the problem and the review columns. They fit on a laptop's first screen.
func (b *book) leadingColumns(rows []findingRow) []column {
	c := newColumns(b, rows)
	columns := []column{
		b.siteColumn(func(row int) *result.Site { return rows[row].Site }),
		c.text("Problem", 40, func(f findingRow) any { return view.TitleOf(f.Result) }),
	}
	if b.report.ForClient {
		return columns
	}
	columns = append(columns, b.reviewColumns(func(row int) string { return rows[row].notes.ID })...)
	if slices.ContainsFunc(rows, func(f findingRow) bool { return refusalOf(f) != "" }) {
		columns = append(columns, c.column("Why it is not waived", 36, b.styles.alert, refusalOf))
	}
	return columns
}

func refusalOf(f findingRow) any {
	if f.Review == nil {
		return ""
	}
	return f.Review.Refusal
}

// trailingColumns say which finding a row is.
func (b *book) trailingColumns(rows []findingRow) []column {
	c := newColumns(b, rows)
	columns := []column{
		c.date("First seen", func(f findingRow) any { return f.FirstSeen }),
		c.text("Check", 22, func(f findingRow) any { return f.Check }),
	}
	if slices.ContainsFunc(rows, func(f findingRow) bool { return f.Names != nil }) {
		columns = append(columns, c.text("Clause", 26, func(f findingRow) any { return f.Clause() }))
	}
	columns = append(columns, c.code(idHeader, 19, func(f findingRow) any { return f.notes.ID }))
	if slices.ContainsFunc(rows, func(f findingRow) bool { return len(f.notes.Separate) > 0 }) {
		columns = append(columns, c.text("Notes on its other URLs", 46, b.separateNotesText))
	}
	return columns
}

func (b *book) findingsTable(rows []findingRow) table {
	c := newColumns(b, rows)
	labels := b.labelColumns(func(row int) *result.Site { return rows[row].Site })
	printed := slices.Concat(
		[]column{c.centred("Level", 10, func(f findingRow) any { return levelBadge(f.Level()) })},
		b.leadingColumns(rows),
		labels[:min(len(labels), 1)],
		[]column{
			c.centred("Trend", 11, trendWord),
			c.text("Details", 56, func(f findingRow) any { return f.Message }),
			c.text("How to fix it", 56, func(f findingRow) any { return f.Fix }),
		},
	)
	columns := slices.Concat(
		printed,
		labels[min(len(labels), 1):],
		[]column{
			c.centred("To do #", 9, func(f findingRow) any { return b.report.ProblemOf(f.Result).Number }),
			c.text("Expected", 34, func(f findingRow) any { return f.Expected }),
			c.text("Found", 30, func(f findingRow) any { return f.Found }),
			c.text("Example URL", 22, exampleLink),
			c.centred("Line", 7, func(f findingRow) any { return numberOrBlank(f.FirstEvidence().Line) }),
			c.code("Line text", 26, func(f findingRow) any { return f.FirstEvidence().Text }),
		},
		b.trailingColumns(rows),
	)
	return table{
		name:           findingsSheet,
		columns:        columns,
		rows:           len(rows),
		frozenColumns:  2,
		printedColumns: len(printed),
		emptyText:      "Nothing to report: no finding is open.",
	}
}

func (b *book) reviewColumns(idOf func(row int) string) []column {
	widths := [len(review.Columns)]float64{15, 15, 32, 12}
	columns := make([]column, len(review.Columns))
	for i, header := range review.Columns {
		value := func(row int) any { return b.report.Notes[idOf(row)].Cells[i] }
		columns[i] = column{header: header, width: widths[i], style: b.styles.input, value: value}
	}
	columns[review.StatusColumn].choices = review.Statuses
	columns[review.StatusColumn].hint = "To accept a finding, choose Waive and give the reason under Notes. " +
		"Until is the waiver's last day, if it has one."
	columns[review.UntilColumn].style = b.styles.dateInput
	columns[review.UntilColumn].value = func(row int) any {
		text := b.report.Notes[idOf(row)].Cells[review.UntilColumn]
		if date, isDate := words.ParseDate(text); isDate && date.Year() > firstYearInExcel {
			return date
		}
		return text
	}
	return columns
}

const firstYearInExcel = 1900

// waivedTable has the review columns too, so that a waiver from the workbook can be changed or taken back.
func (b *book) waivedTable(rows []findingRow) table {
	c := newColumns(b, rows)
	columns := b.leadingColumns(rows)
	if !b.report.ForClient {
		columns = append(columns,
			c.text("Waived in", 12, func(f findingRow) any { return view.SourceWord(f.Waiver.Source) }),
			c.text("Reason", 40, func(f findingRow) any { return f.Waiver.Reason }),
		)
	}
	columns = append(columns,
		c.date("Last day", func(f findingRow) any { return f.Waiver.Until }),
		c.centred("Trend", 11, trendWord),
		c.text("Details", 64, func(f findingRow) any { return f.Message }),
	)
	return table{
		name:           "Waived",
		columns:        append(columns, b.trailingColumns(rows)...),
		rows:           len(rows),
		frozenColumns:  1,
		printedColumns: len(columns),
		emptyText:      "No finding is waived.",
		isOptional:     b.report.ForClient,
	}
}

func (b *book) remarksTable(rows []findingRow) table {
	c := newColumns(b, rows)
	columns := slices.Insert(
		b.leadingColumns(rows),
		2,
		c.text("Details", 70, func(f findingRow) any { return f.Message }),
	)
	columns[1].header = "Remark"
	columns = append(columns, b.trailingColumns(rows)...)
	return table{name: "Remarks", columns: columns, rows: len(rows), frozenColumns: 1, isOptional: true}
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

func trendWord(f findingRow) any {
	if f.HasExpiredWaiver() {
		return "Waiver ended"
	}
	return view.TrendWord(f.Result)
}
