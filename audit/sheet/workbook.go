package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// OpenWorkbook opens an .xlsx file in memory, within the size limit.
func OpenWorkbook(content []byte) (*excelize.File, error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: MaxUnzippedSize, UnzipXMLSizeLimit: MaxUnzippedSize})
	switch {
	case err == nil:
		return book, nil
	case strings.Contains(err.Error(), "unzip size"):
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxUnzippedSize>>20)
	}
	return nil, errors.New("it is not an .xlsx workbook, or is damaged or has a password; save it again as .xlsx")
}

// EachRow calls visit with the number and the cells of each row of a sheet.
func EachRow(book *excelize.File, sheet string, visit func(number int, cells []string) error) error {
	damaged := fmt.Errorf("its sheet %s is damaged; save it again as .xlsx", words.Quote(sheet))
	rows, err := book.Rows(sheet)
	if err != nil {
		return damaged
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return damaged
		}
		if err := visit(number, cells); err != nil {
			return err
		}
	}
	if rows.Error() != nil {
		return damaged
	}
	return nil
}

func loadWorkbook(content []byte, sheet string, want *column) (*layout, error) {
	book, err := OpenWorkbook(content)
	if err != nil {
		return nil, err
	}
	names := book.GetSheetList()
	if sheet != "" {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(words.Tidy(name), sheet) })
		if i < 0 {
			return nil, fmt.Errorf("it has no sheet %s; %s", words.Quote(sheet), words.Suggest(sheet, names))
		}
		names = names[i : i+1]
	}
	var found *layout
	for _, name := range names {
		if visible, _ := book.GetSheetVisible(name); !visible && sheet == "" {
			continue
		}
		t := &table{name: name, link: func(row, column int) string { return linkOf(book, name, row, column) }}
		if err := EachRow(book, name, t.add); err != nil {
			return nil, err
		}
		l, err := want.locate(t)
		switch {
		case errors.Is(err, errNoColumn):
			continue
		case err != nil:
			return nil, err
		case found != nil:
			return nil, fmt.Errorf("its sheets %s and %s both list %ss; choose one with \"sheet\"", words.Quote(found.name), words.Quote(name), want.noun)
		}
		found = l
	}
	if found == nil {
		return nil, want.notFound()
	}
	return found, fillMerged(book, found)
}

var hyperlinkFormula = regexp.MustCompile(`(?i)^=?HYPERLINK\(\s*"([^"]+)"`)

func linkOf(book *excelize.File, sheet string, row, column int) string {
	cell, _ := excelize.CoordinatesToCellName(column+1, row) // both come from the sheet itself
	if linked, target, err := book.GetCellHyperLink(sheet, cell); err == nil && linked {
		return target
	}
	formula, _ := book.GetCellFormula(sheet, cell) // on an error there is no link either
	if match := hyperlinkFormula.FindStringSubmatch(formula); match != nil {
		return match[1]
	}
	return ""
}

// fillMerged gives a cell that is merged down over several rows, such as a
// client's name, to each of those rows.
func fillMerged(book *excelize.File, l *layout) error {
	// Asking for merged cells loads the whole sheet, so look for any first.
	merged := false
	book.Pkg.Range(func(_, part any) bool {
		content, _ := part.([]byte)
		merged = bytes.Contains(content, []byte("mergeCell "))
		return !merged
	})
	if !merged {
		return nil
	}
	areas, err := book.GetMergeCells(l.name)
	if err != nil {
		return fmt.Errorf("its sheet %s is damaged; save it again as .xlsx", words.Quote(l.name))
	}
	for _, area := range areas {
		column, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
		i, _ := slices.BinarySearchFunc(l.data, top+1, func(r row, number int) int { return r.number - number })
		for ; i < len(l.data) && l.data[i].number <= bottom && column >= 1 && column <= maxColumns; i++ {
			r := &l.data[i]
			r.cells = append(r.cells, make([]string, max(0, column-len(r.cells)))...)
			r.cells[column-1] = words.Tidy(area.GetCellValue())
		}
	}
	return nil
}
