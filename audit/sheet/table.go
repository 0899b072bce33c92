package sheet

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

var errTooManyRows = fmt.Errorf("it has more than %s rows; split it into several lists", words.Number(maxRows))

// table is one sheet of a workbook, or a text file split with one separator.
type table struct {
	name string
	rows []tableRow
	// link returns the address that a cell links to. It is nil for a text file.
	link func(rowNumber, column int) string
}

// tableRow is a row that is neither empty nor a comment.
type tableRow struct {
	number  int // from 1
	cells   []string
	problem *Problem // set if the row could not be split into cells
	width   int      // the number of cells, with the empty ones at the end
	// hasCommaInText is set if one comma has a space after it, as in "Smith, Jones", and the others have none.
	hasCommaInText bool
}

func (t *table) isText() bool { return t.link == nil }

// addRow tidies the cells and adds them, unless the row is empty or a comment.
func (t *table) addRow(row tableRow) error {
	if row.number > maxRows {
		return errTooManyRows
	}
	tidied := make([]string, min(len(row.cells), maxColumns))
	for i := range tidied {
		tidied[i] = words.Tidy(row.cells[i])
	}
	for len(tidied) > 0 && tidied[len(tidied)-1] == "" {
		tidied = tidied[:len(tidied)-1]
	}
	if len(tidied) > 0 && !isComment(tidied) {
		row.width = len(row.cells)
		row.cells = tidied
		t.rows = append(t.rows, row)
	}
	return nil
}

// isComment is true for a row such as "# note" or "#old.example.com". It is
// false for a spreadsheet's error values, such as #REF! and #N/A.
func isComment(cells []string) bool {
	if len(cells) != 1 {
		return false
	}
	text, found := strings.CutPrefix(cells[0], "#")
	if !found {
		return false
	}
	hasLowerCase := text != strings.ToUpper(text)
	return text == "" || text[0] == ' ' || text[0] == '#' || hasLowerCase
}

func (r tableRow) cell(column int) string { return CellAt(r.cells, column) }

func (r *tableRow) setCell(column int, value string) {
	for len(r.cells) <= column {
		r.cells = append(r.cells, "")
	}
	r.cells[column] = value
}

// problemError returns the row's problem as an error about the whole file.
func (r tableRow) problemError() error {
	return fmt.Errorf("row %d: %s", r.number, r.problem.Message)
}

// CellAt returns a row's cell, or "" if the row ends before that column.
func CellAt(cells []string, column int) string {
	if column < len(cells) {
		return cells[column]
	}
	return ""
}

// firstRows returns the rows that are examined to guess a table's layout.
func firstRows(rows []tableRow) []tableRow {
	const sampleSize = 50
	return rows[:min(len(rows), sampleSize)]
}
