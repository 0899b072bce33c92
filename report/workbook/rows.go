package workbook

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// rowWriter writes rows as a sheet's XML (ECMA-376, part 1, section 18.3.1.73). The buffer keeps any error.
type rowWriter struct {
	out     *bufio.Writer
	columns []string // their letters
	scratch []byte
}

func newRowWriter(w io.Writer, columns int) *rowWriter {
	const bufferSize = 64 << 10
	r := &rowWriter{out: bufio.NewWriterSize(w, bufferSize)}
	for i := range columns {
		letters, _ := excelize.ColumnNumberToName(i + 1) // tables keep within a sheet's bounds
		r.columns = append(r.columns, letters)
	}
	return r
}

func (r *rowWriter) write(texts ...string) {
	for _, text := range texts {
		_, _ = r.out.WriteString(text)
	}
}

func (r *rowWriter) writeRow(row int, height float64, cells []excelize.Cell) {
	number := strconv.Itoa(row)
	r.write(`<row r="`, number, `" ht="`, strconv.Itoa(int(height)), `" customHeight="1">`)
	for i := range cells {
		r.write(`<c r="`, r.columns[i], number, `" s="`, strconv.Itoa(cells[i].StyleID), `"`)
		r.finishCell(&cells[i])
	}
	r.write(`</row>`)
}

func (r *rowWriter) finishCell(cell *excelize.Cell) {
	switch value := cell.Value.(type) {
	case nil:
		r.write(`/>`)
	case string:
		r.finishTextCell(value, cell.Formula)
	case int:
		r.write(`><v>`, strconv.Itoa(value), `</v></c>`)
	case time.Time:
		r.write(`><v>`, strconv.FormatFloat(serialDate(value), 'f', -1, 64), `</v></c>`)
	default:
		panic(fmt.Sprintf("workbook: a column has a value of type %T", value))
	}
}

func (r *rowWriter) finishTextCell(text, formula string) {
	if formula != "" {
		r.write(` t="str"><f>`)
		r.writeText(formula)
		r.write(`</f><v>`)
		r.writeText(text)
		r.write(`</v></c>`)
		return
	}
	if strings.TrimSpace(text) == text {
		r.write(` t="inlineStr"><is><t>`)
	} else {
		r.write(` t="inlineStr"><is><t xml:space="preserve">`)
	}
	r.writeText(text)
	r.write(`</t></is></c>`)
}

// characterCode matches the start of text such as _x0041_, which a spreadsheet would show as "A".
var characterCode = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

func (r *rowWriter) writeText(text string) {
	if strings.Contains(text, "_x") {
		text = characterCode.ReplaceAllString(text, "_x005F_$1")
	}
	r.scratch = append(r.scratch[:0], text...)
	_ = xml.EscapeText(r.out, r.scratch)
}

// serialDate returns the days since the end of 1899. A cell has no time zone, so it shows the time's own clock.
func serialDate(t time.Time) float64 {
	const secondsPerDay, daysBefore1970 = 24 * 60 * 60, 25569
	_, offset := t.Zone()
	return daysBefore1970 + float64(t.Unix()+int64(offset))/secondsPerDay
}
