package sheet

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"sync"

	"github.com/xuri/excelize/v2"
)

// formulaFinder returns a cell's formula, or "".
type formulaFinder func(cell place) string

// formulasOf reads the sheet's formulas when the first is asked for, because most lists need none.
func formulasOf(book *excelize.File, sheet string) formulaFinder {
	read := sync.OnceValue(func() map[place]string {
		// Errors are ignored here, because a damaged sheet is reported when its rows are read.
		source, _ := sheetPart(book, sheet)
		index := &formulaIndex{formulas: map[place]string{}, shared: map[string]place{}}
		rows, _ := splitAfterRows(source.content())
		_ = source.eachToken(rows, index.take)
		return index.formulas
	})
	return func(cell place) string { return read()[cell] }
}

// formulaIndex collects formulas from the tokens of a sheet's XML.
type formulaIndex struct {
	formulas map[place]string
	shared   map[string]place // the cell that has the text of each shared formula

	cell      place
	inFormula bool
}

func (x *formulaIndex) take(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		x.start(element(token))
	case xml.CharData:
		if x.inFormula {
			x.formulas[x.cell] = string(token)
		}
	case xml.EndElement:
		x.inFormula = false
	}
}

// start follows the position. A row or a cell that does not give its own comes after the one before.
func (x *formulaIndex) start(e element) {
	switch {
	case e.is("row"):
		number, _ := strconv.Atoi(e.attribute("r"))
		x.cell = place{row: cmp.Or(number, x.cell.row+1), column: -1}
	case e.is("c"):
		x.cell.column++
		if given, err := parsePlace(e.attribute("r")); err == nil {
			x.cell = given
		}
	case e.is("f"):
		x.inFormula = true
		x.share(e.attribute("si"))
	}
}

// share gives a cell the formula that was filled down to it. Its references are not moved, as nothing reads them.
func (x *formulaIndex) share(id string) {
	if id == "" {
		return
	}
	if first, known := x.shared[id]; known {
		x.formulas[x.cell] = x.formulas[first]
		return
	}
	x.shared[id] = x.cell
}
