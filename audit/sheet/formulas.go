package sheet

import (
	"bytes"
	"cmp"
	"regexp"

	"github.com/xuri/excelize/v2"
)

// UnsavedFormula stands in for a formula whose result is not in the file. Scripts write such formulas, and
// only a spreadsheet program can work them out. If the cell were read as empty, its site or policy would be lost.
const UnsavedFormula = "#FORMULA!"

var (
	// emptyResult matches a cell's XML from its attributes to its end, if it has a formula and no text as its result.
	emptyResult = regexp.MustCompile(`<c( [^>]*)?>\s*<f(?: [^>]*)?(?:/>|>[^<]*</f>)\s*(<v\s*/>|<v></v>)?\s*</c>`)
	textType    = regexp.MustCompile(`\bt=["']str["']`)
)

// hasUnsavedFormulas searches the raw XML, because Excelize does not tell a missing result from empty text.
func hasUnsavedFormulas(content []byte) bool {
	if !bytes.Contains(content, []byte("</f>")) {
		return false // this is much faster than the regular expression
	}
	for _, match := range emptyResult.FindAllSubmatch(content, -1) {
		isEmptyText := textType.Match(match[1]) && len(match[2]) > 0
		if !isEmptyText {
			return true
		}
	}
	return false
}

// RowReader is [EachRow] for one workbook.
type RowReader func(sheet string, visit func(number int, cells []string) error) error

// RowsWithFormulas returns a reader that gives [UnsavedFormula] for such a cell.
func RowsWithFormulas(book *excelize.File) RowReader {
	fillsFormulas := anyPart(book, hasUnsavedFormulas)
	return func(sheet string, visit func(number int, cells []string) error) error {
		formulaAt := formulasOf(book, sheet)
		return EachRow(book, sheet, func(number int, cells []string) error {
			if fillsFormulas {
				fillUnsavedFormulas(formulaAt, number, cells)
			}
			return visit(number, cells)
		})
	}
}

// fillUnsavedFormulas gives a text to each empty cell of a row that has a formula.
func fillUnsavedFormulas(formulaAt formulaFinder, rowNumber int, cells []string) {
	for column := range min(len(cells), maxColumns) {
		if cells[column] != "" {
			continue
		}
		if formula := formulaAt(place{row: rowNumber, column: column}); formula != "" {
			address, text := parseHyperlink(formula)
			cells[column] = cmp.Or(text, address, UnsavedFormula)
		}
	}
}

var hyperlinkFormula = regexp.MustCompile(`(?i)^=?\s*HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"([^"]*)"\s*\)|[,;)])`)

// parseHyperlink returns the address and the text of a HYPERLINK formula, where each is written out in full.
func parseHyperlink(formula string) (address, text string) {
	match := hyperlinkFormula.FindStringSubmatch(formula)
	if match == nil {
		return "", ""
	}
	return match[1], match[2]
}
