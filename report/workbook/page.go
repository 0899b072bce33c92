package workbook

import (
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The heights of a page's rows, in points.
const (
	titleHeight    = 34
	headlineHeight = 24
	sectionHeight  = 32
	headerHeight   = 19
	rowHeight      = 18
	tileHeight     = 32
)

// page is a sheet that is laid out for reading: sections, one below the other.
type page struct {
	*book
	sheet  string
	widths []float64 // of the columns that a paragraph runs across
	row    int       // the last one written

	sectionStyle, countStyle, paragraphStyle, remarkStyle int
}

// newPage takes a sheet that exists.
func (b *book) newPage(sheet string, widths ...float64) *page {
	p := &page{
		book:           b,
		sheet:          sheet,
		widths:         widths,
		sectionStyle:   b.newStyle(caption, fontSize(12), textColour(navy), bold),
		countStyle:     b.newStyle(centred, numberFormat(thousandsFormat)),
		paragraphStyle: b.newStyle(noBorder, noIndent),
		remarkStyle:    b.newStyle(noBorder, noIndent, textColour(darkGrey)),
	}
	for i, width := range widths {
		p.setWidth(i+1, width)
	}
	return p
}

func (p *page) setWidth(column int, width float64) {
	name, _ := excelize.ColumnNumberToName(column) // pages keep within a sheet's bounds
	p.keepErr(p.SetColWidth(p.sheet, name, name, width))
}

func (p *page) addTitle(title string) {
	p.addRow(titleHeight, newCell(fitToCell(title), p.newStyle(caption, fontSize(22), textColour(navy), bold)))
}

func (p *page) addHeading(title string) { p.addRow(sectionHeight, newCell(title, p.sectionStyle)) }

// startNewPage puts the next row on a new page of a printout.
func (p *page) startNewPage() {
	p.keepErr(p.InsertPageBreak(p.sheet, "A"+strconv.Itoa(p.row+1)))
}

// startSection adds a heading and a table's header.
func (p *page) startSection(title, firstHeader string, headers ...string) {
	p.addHeading(title)
	cells := []excelize.Cell{newCell(firstHeader, p.styles.header)}
	for _, header := range headers {
		cells = append(cells, newCell(header, p.styles.centredHeader))
	}
	p.addFittedRow(cells...)
}

// addParagraph adds text that runs across all the columns.
func (p *page) addParagraph(text string, style int) {
	const maxLength = 2000
	text = words.Clip(text, maxLength)
	width := 0.0
	for _, w := range p.widths {
		width += w
	}
	p.addRow(heightOfLines(wrappedLines(text, int(width)))-rowPadding/2, newCell(text, style))
	p.keepErr(p.MergeCell(p.sheet, cellName(1, p.row), cellName(len(p.widths), p.row)))
}

// addList adds a paragraph for each of the first few items, and says where the others are.
func (p *page) addList(items []string, limit int, whereTheRestIs string) {
	for _, item := range items[:min(len(items), limit)] {
		p.addParagraph("• "+item, p.paragraphStyle)
	}
	if omitted := len(items) - limit; omitted > 0 {
		p.addParagraph(strings.TrimSpace("And "+words.Number(omitted)+" more. "+whereTheRestIs), p.remarkStyle)
	}
}

// addFittedRow adds a row that is as high as its text needs.
func (p *page) addFittedRow(cells ...excelize.Cell) {
	lines := 1
	for i, cell := range cells {
		if text, isText := cell.Value.(string); isText {
			lines = max(lines, wrappedLines(text, int(p.widths[min(i, len(p.widths)-1)])-1))
		}
	}
	p.addRow(heightOfLines(lines), cells...)
}

func (p *page) addRow(height float64, cells ...excelize.Cell) {
	p.row++
	p.keepErr(p.SetRowHeight(p.sheet, p.row, height))
	for i, cell := range cells {
		name := cellName(i+1, p.row)
		p.keepErr(p.SetCellValue(p.sheet, name, cell.Value))
		p.keepErr(p.SetCellStyle(p.sheet, name, name, cell.StyleID))
	}
}

// linkTo makes a cell of the last row lead to a row of a table.
func (p *page) linkTo(column int, target jump) {
	p.keepErr(p.SetCellHyperLink(p.sheet, cellName(column, p.row), target.location(), "Location"))
}

// cellRange returns a reference for a chart.
func (p *page) cellRange(firstColumn, firstRow, lastColumn, lastRow int) string {
	const absolute = true
	// A page is far smaller than a sheet, so these cannot fail.
	first, _ := excelize.CoordinatesToCellName(firstColumn, firstRow, absolute)
	last, _ := excelize.CoordinatesToCellName(lastColumn, lastRow, absolute)
	return p.sheet + "!" + first + ":" + last
}
