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

// table is a sheet that is one header and its rows.
type table struct {
	name    string
	columns []column
	rows    int
	frozen  int    // columns that stay in view
	empty   string // said in place of no rows
	hidden  bool
}

// column gives each row's value: a string, a number, a time, a badge, a link or nil.
type column struct {
	header  string
	width   float64 // at most; a column of short values is narrower
	style   int
	value   func(row int) any
	choices []string // of a drop-down list
}

// badge is a status word, shown in its colours.
type badge string

type link struct{ text, url string }

var (
	// rowsPerSheet is what Excel holds below a header. More go on a further sheet.
	rowsPerSheet = excelize.TotalRows - 1
	// Adding real links takes quadratic time and Excel caps them, so a longer
	// sheet gets HYPERLINK formulas, which are made only of a site's origin.
	linkedRows = 750
)

// part is the rows of a table that one sheet holds.
type part struct {
	table
	first, count int
	widths       []float64
	writer       *excelize.StreamWriter
	links        [][2]string // cell and URL
}

// stream writes the tables. Only filling in rows is safe to do side by side,
// and excelize silently drops settings that are made out of order.
func (b *book) stream(tables []table) {
	var sheets []*part
	for _, t := range tables {
		for first := 0; first == 0 || first < t.rows; first += rowsPerSheet {
			s := &part{table: t, first: first, count: min(rowsPerSheet, t.rows-first)}
			if first > 0 {
				s.name = fmt.Sprint(t.name, " ", first/rowsPerSheet+1)
			}
			if b.begin(s); b.err != nil {
				return
			}
			sheets = append(sheets, s)
		}
	}
	var workers errgroup.Group
	for _, s := range sheets {
		workers.Go(func() error { return s.fill(b.styles) })
	}
	b.check(workers.Wait())
	for _, s := range sheets {
		b.end(s)
	}
}

func (b *book) begin(s *part) {
	_, err := b.NewSheet(s.name)
	b.check(err)
	total := 0.0
	for _, c := range s.columns {
		s.widths = append(s.widths, s.widthOf(c))
		total += s.widths[len(s.widths)-1]
	}
	b.setUpPage(s.name, "landscape", 1+int(total/widthPerPage), 0)
	b.check(b.SetSheetDimension(s.name, "A1:"+cellName(len(s.columns), max(s.count, 1)+1)))
	if s.hidden {
		b.check(b.SetSheetVisible(s.name, false, true))
	}
	if s.writer, err = b.NewStreamWriter(s.name); err != nil {
		b.check(err)
		return
	}
	for i, width := range slices.Backward(s.widths) {
		b.check(s.writer.SetColWidth(i+1, i+1, width))
	}
	pane := "bottomLeft"
	if s.frozen > 0 {
		pane = "bottomRight"
	}
	b.check(s.writer.SetPanes(&excelize.Panes{Freeze: true, XSplit: s.frozen, YSplit: 1, TopLeftCell: cellName(s.frozen+1, 2), ActivePane: pane}))
}

func (s *part) fill(styles styles) error {
	cells := make([]excelize.Cell, len(s.columns))
	values := make([]any, len(s.columns))
	for i, c := range s.columns {
		values[i] = &cells[i]
		switch cells[i] = cell(fit(c.header), styles.header); c.style {
		case styles.input:
			cells[i].StyleID = styles.inputHeader
		case styles.number:
			cells[i].StyleID = styles.centredHeader
		}
	}
	if err := s.writer.SetRow("A1", values, excelize.RowOpts{Height: s.heightOf(cells, filterButton) + 8}); err != nil {
		return err
	}
	if s.count == 0 {
		return s.writer.SetRow("A2", []any{s.empty})
	}
	for row := range s.count {
		for i, c := range s.columns {
			cells[i] = s.cell(c.value(s.first+row), c.style, styles, i+1, row+2)
		}
		if err := s.writer.SetRow(cellName(1, row+2), values, excelize.RowOpts{Height: s.heightOf(cells, 0)}); err != nil {
			return err
		}
	}
	return nil
}

func (s *part) cell(value any, style int, styles styles, column, row int) excelize.Cell {
	cell := excelize.Cell{Value: value, StyleID: style}
	switch value := value.(type) {
	case string:
		if value == "" {
			cell.Value = nil
		} else if len(value) > excelize.TotalCellChars {
			cell.Value = fit(value)
		}
	case badge:
		cell.Value, cell.StyleID = string(value), cmp.Or(styles.badges[string(value)], style)
	case time.Time:
		if value.IsZero() {
			cell.Value = nil
		}
	case link:
		const longestURL = 255
		switch cell.Value = fit(value.text); {
		case value.url == "" || len(value.url) > longestURL || len(value.text) > longestURL:
		case s.count <= linkedRows:
			s.links, cell.StyleID = append(s.links, [2]string{cellName(column, row), value.url}), styles.link
		case strings.HasPrefix(value.text, "http") && !strings.Contains(value.url+value.text, `"`):
			cell.Formula, cell.StyleID = `HYPERLINK("`+value.url+`","`+value.text+`")`, styles.link
		}
	}
	return cell
}

func (b *book) end(s *part) {
	for _, l := range s.links {
		b.check(b.SetCellHyperLink(s.name, l[0], l[1], "External"))
	}
	for i, c := range s.columns {
		if c.choices != nil && s.count > 0 {
			list := excelize.NewDataValidation(true)
			list.Sqref = cellName(i+1, 2) + ":" + cellName(i+1, s.count+1)
			b.check(list.SetDropList(c.choices))
			b.check(b.AddDataValidation(s.name, list))
		}
	}
	if !s.hidden {
		b.check(b.AutoFilter(s.name, "A1:"+cellName(len(s.columns), max(s.count, 1)+1), nil))
		titles := "'" + s.name + "'!$1:$1"
		if s.frozen > 0 {
			titles = fmt.Sprintf("'%s'!$A:$%c,%s", s.name, 'A'+s.frozen-1, titles)
		}
		b.check(b.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: titles, Scope: s.name}))
	}
	b.check(s.writer.Flush())
}
