package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// loadWorkbook finds the one sheet that has the column.
func loadWorkbook(content []byte, sheet string, spec *columnSpec) (*layout, error) {
	book, err := OpenWorkbook(content)
	if err != nil {
		return nil, err
	}
	names, err := sheetsToSearch(book, sheet)
	if err != nil {
		return nil, err
	}
	var choice sheetChoice
	eachRow := RowsWithFormulas(book)
	for _, name := range names {
		l, err := loadSheet(book, name, eachRow, spec)
		choice.add(name, l, err)
	}
	found, err := choice.best(spec)
	if errors.Is(err, errNoColumn) && anyPart(book, hasUnsavedFormulas) {
		return nil, fmt.Errorf("%w; its formulas have no saved results, so %s", err, saveAgainAdvice)
	}
	return found, err
}

// sheetsToSearch returns the sheet that the user chose, or else every visible sheet.
func sheetsToSearch(book *excelize.File, chosen string) ([]string, error) {
	if chosen == "" {
		return visibleSheets(book), nil
	}
	names := book.GetSheetList()
	for _, name := range names {
		if strings.EqualFold(words.Tidy(name), chosen) {
			return []string{name}, nil
		}
	}
	return nil, fmt.Errorf("it has no sheet %s; %s", words.Quote(chosen), words.Suggest(chosen, names))
}

func visibleSheets(book *excelize.File) []string {
	var names []string
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name) // a sheet with an invalid name counts as hidden
		if visible {
			names = append(names, name)
		}
	}
	return names
}

func loadSheet(book *excelize.File, name string, eachRow RowReader, spec *columnSpec) (*layout, error) {
	areas, err := readAreas(book, name)
	if err != nil {
		return nil, damagedSheetError(name)
	}
	t := &table{name: name, link: linkFinder(areas, formulasOf(book, name))}
	err = eachRow(name, func(number int, cells []string) error {
		return t.addRow(tableRow{number: number, cells: cells})
	})
	if err != nil {
		return nil, err
	}
	l, err := findLayout(t, spec)
	if err != nil {
		return nil, err
	}
	fillMergedCells(l, areas.merged)
	return l, nil
}

// linkFinder returns a function that gives the address in a cell's hyperlink or HYPERLINK formula, or "".
func linkFinder(areas *sheetAreas, formulaAt formulaFinder) func(rowNumber, column int) string {
	return func(rowNumber, column int) string {
		cell := areas.shownAt(place{row: rowNumber, column: column})
		if link := areas.linkAt(cell); link != "" {
			return link
		}
		address, _ := parseHyperlink(formulaAt(cell))
		return address
	}
}

// fillMergedCells copies a cell that is merged over several rows, such as a
// client's name, to each of those rows.
func fillMergedCells(l *layout, merged areasByColumn) {
	for column, areas := range merged {
		for _, a := range areas {
			value := l.table.cellAt(a.first.row, column)
			end := indexAfterRow(l.data, a.last.row)
			for i := indexAfterRow(l.data, a.first.row); i < end; i++ {
				l.data[i].setCell(column, value)
			}
		}
	}
}

// anyPart reports whether the test holds for one of the files inside the workbook.
func anyPart(book *excelize.File, test func(content []byte) bool) bool {
	for _, part := range book.Pkg.Range {
		content, _ := part.([]byte)
		if test(content) {
			return true
		}
	}
	return false
}

func (t *table) cellAt(rowNumber, column int) string {
	index := indexAfterRow(t.rows, rowNumber-1)
	if index == len(t.rows) || t.rows[index].number != rowNumber {
		return ""
	}
	return t.rows[index].cell(column)
}

// indexAfterRow returns the index of the first row with a higher number.
func indexAfterRow(rows []tableRow, number int) int {
	index, _ := slices.BinarySearchFunc(rows, number+1, func(row tableRow, target int) int {
		return row.number - target
	})
	return index
}
