package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"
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
	writer *excelize.StreamWriter
	links  []cellLink
}

// cellLink has the kind "External" or "Location", as excelize names them.
type cellLink struct{ cell, target, kind string }

// writeTables fills sheets that exist. It works in three steps, because excelize silently drops settings that
// are made out of order. Only the rows of different sheets are safe to write in parallel.
func (b *book) writeTables(tables []table) {
	var sheets []*tableSheet
	for _, t := range tables {
		sheets = append(sheets, b.splitIntoSheets(t)...)
	}
	for _, s := range sheets {
		b.startSheet(s)
	}
	if b.err != nil {
		return
	}

	var workers errgroup.Group
	for _, s := range sheets {
		workers.Go(s.writeRows)
	}
	b.keepErr(workers.Wait())

	for _, s := range sheets {
		b.finishSheet(s)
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

func (b *book) startSheet(s *tableSheet) {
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

	var err error
	s.writer, err = b.NewStreamWriter(s.name)
	if err != nil {
		b.keepErr(err)
		return
	}
	// excelize puts each column before the earlier ones, and Excel wants them in order.
	for i, width := range slices.Backward(s.widths) {
		b.keepErr(s.writer.SetColWidth(i+1, i+1, width))
	}
	b.keepErr(s.writer.SetPanes(s.panes()))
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

func (s *tableSheet) writeRows() error {
	// Every row reuses these cells. excelize takes them as a list of pointers.
	cells := make([]excelize.Cell, len(s.columns))
	pointers := make([]any, len(s.columns))
	for i, c := range s.columns {
		cells[i] = newCell(fitToCell(c.header), s.styles.headerFor(c.style))
		pointers[i] = &cells[i]
	}
	headerHeight := s.heightOf(cells, filterButtonWidth) + headerPadding
	if err := s.writer.SetRow("A1", pointers, excelize.RowOpts{Height: headerHeight}); err != nil {
		return err
	}
	if s.rowCount == 0 {
		return s.writer.SetRow("A2", []any{s.emptyText})
	}

	for i := range s.rowCount {
		row := i + 2
		for j, c := range s.columns {
			cells[j] = s.cellFor(c.value(s.firstRow+i), c.style, j+1, row)
		}
		options := excelize.RowOpts{Height: s.heightOf(cells, 0)}
		if err := s.writer.SetRow(cellName(1, row), pointers, options); err != nil {
			return err
		}
	}
	return nil
}

func (s *tableSheet) cellFor(value any, style, column, row int) excelize.Cell {
	switch typed := value.(type) {
	case string:
		if typed == "" {
			return newCell(nil, style)
		}
		if len(typed) > excelize.TotalCellChars {
			return newCell(fitToCell(typed), style)
		}
	case time.Time:
		if typed.IsZero() {
			return newCell(nil, style)
		}
	case badge:
		return newCell(string(typed), cmp.Or(s.styles.badges[typed], style))
	case link:
		return s.linkCell(typed, style, column, row)
	case jump:
		if row > maxRowsWithLinks {
			return newCell(typed.number, style)
		}
		s.links = append(s.links, cellLink{cell: cellName(column, row), target: typed.location(), kind: "Location"})
		return newCell(typed.number, s.styles.jump)
	}
	return newCell(value, style)
}

func (s *tableSheet) linkCell(l link, plainStyle, column, row int) excelize.Cell {
	l.url = escapeURL(l.url)
	if l.url == "" || len(l.url) > maxLinkLength || len(l.text) > maxLinkLength {
		return newCell(fitToCell(l.text), plainStyle)
	}
	if s.rowCount <= maxRowsWithLinks {
		s.links = append(s.links, cellLink{cell: cellName(column, row), target: l.url, kind: "External"})
		return newCell(l.text, s.styles.link)
	}
	// A formula never holds text that a site wrote, or a quote that could end its string.
	if !strings.HasPrefix(l.text, "http") || strings.Contains(l.text, `"`) {
		return newCell(l.text, plainStyle)
	}
	return excelize.Cell{Value: l.text, StyleID: s.styles.link, Formula: `HYPERLINK("` + l.url + `","` + l.text + `")`}
}

func (b *book) finishSheet(s *tableSheet) {
	for _, l := range s.links {
		b.keepErr(b.SetCellHyperLink(s.name, l.cell, l.target, l.kind))
	}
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
	b.keepErr(s.writer.Flush())
}

// printTitles repeats the header and the frozen columns on every printed page.
func (s *tableSheet) printTitles() *excelize.DefinedName {
	titles := fmt.Sprintf("'%s'!$1:$1", s.name)
	if s.frozenColumns > 0 {
		titles = fmt.Sprintf("'%s'!$A:$%c,%s", s.name, 'A'+s.frozenColumns-1, titles)
	}
	return &excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: titles, Scope: s.name}
}
