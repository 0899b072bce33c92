package workbook

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/review"
)

const reviewColumnsMeaning = "Yours to fill in, on the Findings sheet. " +
	"Save the file where it is, or send it to whoever runs the audit. What you type comes back " +
	"in the next workbook, however you sort or filter. Leave the ID column as it is."

const waiveMeaning = "Accepts a finding from the next run on. Give the reason under Notes, " +
	"and a last day under Until if it has one. It ends if the finding gets worse, " +
	"and never covers a critical one. To take it back, " +
	"clear it on the Waived sheet."

type legendRow struct {
	term         badge // it is plain text if it has no colours
	meaning, why string
}

func (b *book) legendTable() table {
	var rows []legendRow
	for _, term := range b.report.Glossary() {
		rows = append(rows, legendRow{term: badge(term.Word), meaning: term.Meaning})
	}
	if !b.report.ForClient {
		headers := strings.Join(review.Columns[:], ", ")
		rows = append(rows, legendRow{term: badge(headers), meaning: reviewColumnsMeaning})
		rows = append(rows, legendRow{term: review.Waive, meaning: waiveMeaning})
	}
	for _, check := range b.report.Legend {
		row := legendRow{term: badge(check.ID), meaning: check.Title + ". " + check.Effect}
		if !b.report.ForClient {
			row.why = check.Why
		}
		rows = append(rows, row)
	}

	c := newColumns(b, rows)
	columns := []column{
		c.text("Term", 26, func(r legendRow) any { return r.term }),
		c.text("Meaning", 76, func(r legendRow) any { return r.meaning }),
	}
	if !b.report.ForClient {
		columns = append(columns, c.text("Background", 80, func(r legendRow) any { return r.why }))
	}
	return table{name: "Legend", rows: len(rows), columns: columns}
}
