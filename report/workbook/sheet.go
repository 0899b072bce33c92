package workbook

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// Tests lower these limits.
var (
	// rowsPerSheet is what Excel holds below a header. More rows go on a further sheet.
	rowsPerSheet = excelize.TotalRows - 1
	// Adding real links takes quadratic time, and Excel limits their number. A
	// longer sheet gets HYPERLINK formulas, and only for text that is a URL.
	maxRowsWithLinks = 750
)

const (
	maxLinkLength = 255
	headerPadding = 8 // points
)

// tableSheet is the rows of a table that one sheet holds.
type tableSheet struct {
	table
	firstRow, rowCount int

	styles styles
	widths []float64
}

// cellLink has the kind "External" or "Location", as excelize names them.
type cellLink struct{ target, kind string }

// addTable adds the table's sheets. Their rows are written later, by the [archive].
func (b *book) addTable(t table) {
	for _, s := range b.splitIntoSheets(t) {
		b.addSheet(s.name)
		b.tableSheets[s.name] = s
		b.addControls(s) // this comes first, because adding the filter resets the sheet's properties
		b.layOut(s)
		b.addLinks(s)
	}
}

func (b *book) splitIntoSheets(t table) []*tableSheet {
	var sheets []*tableSheet
	for first := 0; first == 0 || first < t.rows; first += rowsPerSheet {
		s := &tableSheet{table: t, firstRow: first, rowCount: min(rowsPerSheet, t.rows-first), styles: b.styles}
		if first > 0 {
			s.name = fmt.Sprint(t.name, " ", len(sheets)+1)
		}
		sheets = append(sheets, s)
	}
	return sheets
}

// area is the header and the rows. An empty table has one row, for its text.
func (s *tableSheet) area() string {
	return "A1:" + cellName(len(s.columns), 1+max(s.rowCount, 1))
}

func (b *book) layOut(s *tableSheet) {
	totalWidth := 0.0
	for i, c := range s.columns {
		width := s.widthOf(c)
		s.widths = append(s.widths, width)
		if s.printedColumns == 0 || i < s.printedColumns {
			totalWidth += width
		}
	}
	b.setUpPage(s.name, "landscape", 1+int(totalWidth/widthPerPage), 0)
	b.keepErr(b.SetSheetDimension(s.name, s.area()))
	if s.hidden {
		const veryHidden = true // not listed under "Unhide"
		b.keepErr(b.SetSheetVisible(s.name, false, veryHidden))
	}
	for i, width := range s.widths {
		name, _ := excelize.ColumnNumberToName(i + 1) // tables keep within a sheet's bounds
		b.keepErr(b.SetColWidth(s.name, name, name, width))
	}
	b.keepErr(b.SetPanes(s.name, s.panes()))
}

func (s *tableSheet) panes() *excelize.Panes {
	panes := &excelize.Panes{
		Freeze:      true,
		XSplit:      s.frozenColumns,
		YSplit:      1,
		TopLeftCell: cellName(s.frozenColumns+1, 2),
		ActivePane:  "bottomLeft",
	}
	if s.frozenColumns > 0 {
		panes.ActivePane = "bottomRight"
	}
	return panes
}

func (s *tableSheet) writeRows(out *rowWriter) {
	cells := make([]excelize.Cell, len(s.columns)) // every row reuses these
	for i, c := range s.columns {
		cells[i] = newCell(fitToCell(c.header), s.styles.headerFor(c.style))
	}
	out.writeRow(1, s.heightOf(cells, filterButtonWidth)+headerPadding, cells)
	if s.rowCount == 0 {
		out.writeRow(2, rowHeight, []excelize.Cell{newCell(s.emptyText, 0)})
	}
	for i := range s.rowCount {
		for j, c := range s.columns {
			cells[j], _ = s.cellAt(i, c)
		}
		out.writeRow(i+2, s.heightOf(cells, 0), cells)
	}
}

// cellAt returns the cell of a row, which is counted from 0, and its link if it has one.
func (s *tableSheet) cellAt(row int, c column) (excelize.Cell, cellLink) {
	value := c.value(s.firstRow + row)
	switch typed := value.(type) {
	case string:
		if typed == "" {
			value = nil
		} else if len(typed) > excelize.TotalCellChars {
			value = fitToCell(typed)
		}
	case time.Time:
		if typed.IsZero() {
			value = nil
		}
	case badge:
		return newCell(string(typed), cmp.Or(s.styles.badges[typed], c.style)), cellLink{}
	case link:
		return s.linkCell(typed, c.style)
	case jump:
		if row < maxRowsWithLinks {
			return newCell(typed.number, s.styles.jump), cellLink{target: typed.location(), kind: "Location"}
		}
		value = typed.number
	}
	return newCell(value, c.style), cellLink{}
}

func (s *tableSheet) linkCell(l link, plainStyle int) (excelize.Cell, cellLink) {
	l.url = escapeURL(l.url)
	if l.url == "" || len(l.url) > maxLinkLength || len(l.text) > maxLinkLength {
		return newCell(fitToCell(l.text), plainStyle), cellLink{}
	}
	cell := newCell(l.text, s.styles.link)
	if s.rowCount <= maxRowsWithLinks {
		return cell, cellLink{target: l.url, kind: "External"}
	}
	// A formula never holds text that a site wrote, or a quote that could end its string.
	if !strings.HasPrefix(l.text, "http") || strings.Contains(l.text, `"`) {
		return newCell(l.text, plainStyle), cellLink{}
	}
	cell.Formula = `HYPERLINK("` + l.url + `","` + l.text + `")`
	return cell, cellLink{}
}

func (b *book) addLinks(s *tableSheet) {
	for i := range min(s.rowCount, maxRowsWithLinks) {
		for j, c := range s.columns {
			if _, l := s.cellAt(i, c); l.target != "" {
				b.keepErr(b.SetCellHyperLink(s.name, cellName(j+1, i+2), l.target, l.kind))
			}
		}
	}
}

// addControls adds the drop-down lists, the filter, and what is printed.
func (b *book) addControls(s *tableSheet) {
	for i, c := range s.columns {
		if c.choices != nil && s.rowCount > 0 {
			dropDown := excelize.NewDataValidation(true)
			dropDown.Sqref = cellName(i+1, 2) + ":" + cellName(i+1, s.rowCount+1)
			b.keepErr(dropDown.SetDropList(c.choices))
			dropDown.SetInput(c.header, c.hint)
			b.keepErr(b.AddDataValidation(s.name, dropDown))
		}
	}
	if !s.hidden {
		b.keepErr(b.AutoFilter(s.name, s.area(), nil))
		b.keepErr(b.SetDefinedName(s.printTitles()))
	}
	if s.printedColumns > 0 {
		area := fmt.Sprintf("'%s'!$A$1:$%c$%d", s.name, 'A'+s.printedColumns-1, 1+max(s.rowCount, 1))
		b.keepErr(b.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Area", RefersTo: area, Scope: s.name}))
	}
}

// printTitles repeats the header and the frozen columns on every printed page.
func (s *tableSheet) printTitles() *excelize.DefinedName {
	titles := fmt.Sprintf("'%s'!$1:$1", s.name)
	if s.frozenColumns > 0 {
		titles = fmt.Sprintf("'%s'!$A:$%c,%s", s.name, 'A'+s.frozenColumns-1, titles)
	}
	return &excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: titles, Scope: s.name}
}
