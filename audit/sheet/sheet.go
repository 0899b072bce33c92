// Package sheet reads the lists that people keep in spreadsheets and text
// files: of sites, and of key URLs.
package sheet

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Limits, well above real use.
const (
	MaxFileSize     = 128 << 20
	MaxUnzippedSize = 512 << 20
	maxRows         = 1_048_576
	maxColumns      = 256
)

// table is one sheet, or one way of splitting a text file.
type table struct {
	name string
	rows []row
	// link returns where a cell links to, for formats that have links.
	link func(row, column int) string
}

// row is a row that is not empty.
type row struct {
	number  int
	cells   []string
	problem string // why it has no cells
}

func (r row) cell(column int) string { return CellAt(r.cells, column) }

// CellAt returns a row's cell. Rows stop at their last cell that is not empty.
func CellAt(cells []string, column int) string {
	if column < len(cells) {
		return cells[column]
	}
	return ""
}

func (t *table) add(number int, cells []string) error {
	if number > maxRows {
		return fmt.Errorf("it has more than %s rows; split it into several lists", words.Number(maxRows))
	}
	kept := make([]string, min(len(cells), maxColumns))
	for i := range kept {
		kept[i] = words.Tidy(cells[i])
	}
	for len(kept) > 0 && kept[len(kept)-1] == "" {
		kept = kept[:len(kept)-1]
	}
	if len(kept) > 1 || len(kept) == 1 && !isComment(kept[0]) {
		t.rows = append(t.rows, row{number: number, cells: kept})
	}
	return nil
}

// isComment tells "# note" and "#old.example.com" from a spreadsheet's #REF! or #N/A.
func isComment(cell string) bool {
	return strings.HasPrefix(cell, "#") && (len(cell) == 1 || cell[1] == ' ' || cell[1] == '#' || cell != strings.ToUpper(cell))
}

// IsList reports whether the name has the extension of a list format.
func IsList(path string) bool {
	switch extension(path) {
	case ".xlsx", ".xlsm", ".csv", ".tsv", ".txt":
		return true
	}
	return false
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// load returns the file's table that holds the wanted kind of column.
func load(path string, content []byte, sheet string, want *column) (*layout, error) {
	if ext := extension(path); ext == ".xlsx" || ext == ".xlsm" {
		return loadWorkbook(content, sheet, want)
	}
	if sheet != "" {
		return nil, errors.New("only a workbook has sheets; remove \"sheet\"")
	}
	return loadText(content, want)
}
