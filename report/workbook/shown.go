package workbook

import (
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

// shownSheet is a hidden sheet with each finding as the workbook shows it. A copy may come back much later,
// and its Waive must accept only that. Users keep workbooks, so its layout must stay readable in every release.
const shownSheet = "Findings as written"

// The columns of that sheet.
const (
	shownID = iota
	shownSubject
	shownState
)

func (b *book) shownTable(findings []findingRow) table {
	var rows []finding
	for _, f := range findings {
		for _, member := range b.report.Members(f.Result) {
			if member.Severity > result.Info {
				rows = append(rows, finding{Result: member, Site: f.Site})
			}
		}
	}
	const width = 20
	c := newColumns(b, rows)
	columns := []column{
		shownID:      c.input("Finding", width, func(f finding) any { return f.ID }),
		shownSubject: c.input("Subject", width, func(f finding) any { return news.ShownSubject(f.Site, f.Result) }),
		shownState:   c.input("State", width, func(f finding) any { return news.ShownState(f.Site, f.Result) }),
	}
	return table{name: shownSheet, columns: columns, rows: len(rows), hidden: true, isOptional: true}
}

func readShown(file *excelize.File) (map[string]review.Shown, error) {
	shown := map[string]review.Shown{}
	err := sheet.EachRow(file, shownSheet, func(_ int, cells []string) error {
		id := sheet.CellAt(cells, shownID)
		shown[id] = review.Shown{Subject: sheet.CellAt(cells, shownSubject), State: sheet.CellAt(cells, shownState)}
		return nil
	})
	return shown, err
}
