package sheet

import (
	"bytes"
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
	if err != nil {
		return nil, err
	}
	if err := fillMergedCells(book, found); err != nil {
		return nil, err
	}
	return found, nil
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
	t := &table{
		name: name,
		link: func(rowNumber, column int) string { return cellLink(book, name, rowNumber, column) },
	}
	err := eachRow(name, func(number int, cells []string) error {
		return t.addRow(tableRow{number: number, cells: cells})
	})
	if err != nil {
		return nil, err
	}
	return findLayout(t, spec)
}

// cellLink returns the address in a cell's hyperlink or HYPERLINK formula, or "".
func cellLink(book *excelize.File, sheet string, rowNumber, column int) string {
	linked, target, err := book.GetCellHyperLink(sheet, cellName(rowNumber, column))
	if err == nil && linked {
		return target
	}
	address, _ := parseHyperlink(cellFormula(book, sheet, rowNumber, column))
	return address
}

func cellName(rowNumber, column int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, rowNumber) // valid, because both come from the sheet
	return name
}

// fillMergedCells copies a cell that is merged over several rows, such as a
// client's name, to each of those rows.
func fillMergedCells(book *excelize.File, l *layout) error {
	if !anyPart(book, mayHaveMergedCells) {
		return nil
	}
	areas, err := book.GetMergeCells(l.table.name)
	if err != nil {
		return damagedSheetError(l.table.name)
	}
	for _, area := range areas {
		// An invalid cell name gives -1, and then no row is filled.
		columnNumber, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
		if columnNumber < 1 || columnNumber > maxColumns {
			continue
		}
		value := l.table.cellAt(top, columnNumber-1)
		end := indexAfterRow(l.data, bottom)
		for i := indexAfterRow(l.data, top); i < end; i++ {
			l.data[i].setCell(columnNumber-1, value)
		}
	}
	return nil
}

// mayHaveMergedCells searches the raw XML. GetMergeCells loads the whole sheet,
// which doubles the time and the memory for a long list.
func mayHaveMergedCells(content []byte) bool { return bytes.Contains(content, []byte("mergeCell ")) }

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
