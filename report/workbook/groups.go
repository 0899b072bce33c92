package workbook

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

// A group of findings has one row, and each member has its own ID. An edit of the row goes to
// all the members that share its note, so the note stays while any of them is open.

const (
	// sharedSheet is a hidden sheet that lists those members. Users keep workbooks,
	// so its layout must stay readable in every release.
	sharedSheet = "Rows as written"
	// separateSheet has a row for each member that has a note of its own.
	separateSheet = "Notes on URLs"
)

// The columns of sharedSheet.
const (
	sharedRowID = iota
	sharedMemberID
)

func (b *book) sharedTable(findings []findingRow) table {
	type membership struct{ rowID, memberID string }
	var rows []membership
	for _, f := range findings {
		for _, member := range f.notes.Shared {
			rows = append(rows, membership{rowID: f.notes.ID, memberID: member.ID})
		}
	}
	const width = 20
	c := newColumns(b, rows)
	columns := []column{
		sharedRowID:    c.input("Row", width, func(m membership) any { return m.rowID }),
		sharedMemberID: c.input("Finding", width, func(m membership) any { return m.memberID }),
	}
	return table{name: sharedSheet, columns: columns, rows: len(rows), hidden: true, isOptional: true}
}

func (b *book) separateTable(findings []findingRow) table {
	var members []finding
	for _, f := range findings {
		for _, member := range f.notes.Separate {
			members = append(members, finding{Result: member, Site: f.Site})
		}
	}
	c := newColumns(b, members)
	columns := []column{
		b.siteColumn(func(row int) *result.Site { return members[row].Site }),
		c.text("Problem", 56, func(f finding) any { return f.Message }),
		c.code(idHeader, 19, func(f finding) any { return f.ID }),
	}
	columns = append(columns, b.reviewColumns(func(row int) string { return members[row].ID })...)
	return table{name: separateSheet, columns: columns, rows: len(members), frozenColumns: 1, isOptional: true}
}

// separateNotesText repeats the first few of the notes on separateSheet, so that they are not overlooked.
func (b *book) separateNotesText(f findingRow) any {
	const maxShown = 5
	var lines []string
	for _, member := range f.notes.Separate[:min(len(f.notes.Separate), maxShown)] {
		cells := b.report.Notes[member.ID].Cells
		filled := slices.DeleteFunc(cells[:], func(cell string) bool { return cell == "" })
		lines = append(lines, member.Target+": "+strings.Join(filled, "; "))
	}
	if len(lines) > 0 {
		lines = append(lines, `Read and edit them all on the sheet "`+separateSheet+`".`)
	}
	return strings.Join(lines, "\n")
}

func readMembers(file *excelize.File) (map[string][]string, error) {
	members := map[string][]string{}
	err := sheet.EachRow(file, sharedSheet, func(_ int, cells []string) error {
		row := sheet.CellAt(cells, sharedRowID)
		members[row] = append(members[row], sheet.CellAt(cells, sharedMemberID))
		return nil
	})
	return members, err
}
