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

func (b *book) findingsTable() table {
	// Remarks come last on this sheet, so that reviewers can keep notes on them too.
	findings := slices.Concat(b.report.Open, b.report.Remarks)
	siteOf := func(row int) *result.Site { return findings[row].Site }
	c := newColumns(b, findings)
	columns := []column{
		c.centred("Level", 10, func(f finding) any { return levelBadge(f.Level()) }),
		b.siteColumn(siteOf),
	}
	columns = append(columns, b.labelColumns(siteOf)...)
	columns = append(columns,
		c.text("Problem", 56, func(f finding) any { return f.Message }),
		c.text("Expected", 28, func(f finding) any { return f.Expected }),
		c.text("Found", 24, func(f finding) any { return f.Found }),
		c.text("Example URL", 22, exampleLink),
		c.centred("Line", 7, func(f finding) any { return numberOrBlank(f.FirstEvidence().Line) }),
		c.code("Line text", 26, func(f finding) any { return f.FirstEvidence().Text }),
		c.text("How to fix it", 46, func(f finding) any { return f.Fix }),
		c.centred("Trend", 11, trendWord),
		c.date("First seen", func(f finding) any { return f.FirstSeen }),
		c.text("Check", 22, func(f finding) any { return f.Check }),
		c.code(idHeader, 19, func(f finding) any { return f.ID }),
	)
	if !b.report.ForClient {
		columns = append(columns, b.reviewColumns(c)...)
	}
	return table{
		name:          findingsSheet,
		columns:       columns,
		rows:          len(findings),
		frozenColumns: 2,
		emptyText:     "Nothing to report: no finding is open.",
	}
}

func (b *book) reviewColumns(c columnsOf[finding]) []column {
	widths := [len(review.Columns)]float64{15, 16, 40}
	columns := make([]column, len(review.Columns))
	for i, header := range review.Columns {
		columns[i] = c.input(header, widths[i], func(f finding) any { return b.report.Notes[f.ID].Cells[i] })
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

func exampleLink(f finding) any {
	path := f.FirstEvidence().URL
	if path == "" {
		return link{}
	}
	return link{text: path, url: view.URLOn(f.Site, path)}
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
