package workbook

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const reviewColumnsMeaning = "Yours to fill in, on the Findings sheet. " +
	"What you type comes back in the next workbook, however you sort or filter. Leave the ID column as it is."

type legendRow struct {
	term         badge // it is plain text if it has no colours
	meaning, why string
}

func (b *book) legendTable() table {
	var rows []legendRow
	for _, term := range view.Glossary {
		rows = append(rows, legendRow{term: badge(term.Word), meaning: term.Meaning})
	}
	if !b.report.ForClient {
		headers := strings.Join(review.Columns[:], ", ")
		rows = append(rows, legendRow{term: badge(headers), meaning: reviewColumnsMeaning})
	}
	for _, check := range b.report.Legend {
		rows = append(rows, legendRow{term: badge(check.ID), meaning: check.Title + ".", why: check.Why})
	}

	c := newColumns(b, rows)
	return table{name: "Legend", rows: len(rows), columns: []column{
		c.text("Term", 26, func(r legendRow) any { return r.term }),
		c.text("Meaning", 66, func(r legendRow) any { return r.meaning }),
		c.text("Why it matters", 80, func(r legendRow) any { return r.why }),
	}}
}
