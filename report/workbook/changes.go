package workbook

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

type changeRow struct {
	kind      badge
	text, url string
	line      int
	sites     []*result.Site
}

func (b *book) changesTable() table {
	var rows []changeRow
	for _, change := range b.report.Changes {
		row := changeRow{kind: "Changed", text: change.Text(), url: change.URL, sites: change.Sites}
		if len(change.Sites) == 1 {
			row.line = change.Line
		}
		rows = append(rows, row)
	}
	for _, f := range b.report.Resolved {
		rows = append(rows, changeRow{kind: "Resolved", text: f.Message, sites: []*result.Site{f.Site}})
	}

	emptyText := "There is no earlier run to compare with."
	if b.report.HasPreviousRun() {
		emptyText = "Nothing has changed since the last run."
	}
	c := newColumns(b, rows)
	return table{name: "Changes", rows: len(rows), emptyText: emptyText, columns: []column{
		c.centred("What", 11, func(r changeRow) any { return r.kind }),
		c.text("Effect", 80, func(r changeRow) any { return r.text }),
		c.centred("Sites", 8, func(r changeRow) any { return len(r.sites) }),
		c.text("Where", 44, func(r changeRow) any { return strings.Join(result.Titles(r.sites), ", ") }),
		c.text("Example URL", 28, func(r changeRow) any { return r.url }),
		c.centred("Line", 7, func(r changeRow) any { return numberOrBlank(r.line) }),
	}}
}
