package workbook

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Widths are in characters, and heights in points.
const (
	filterButtonWidth = 3
	marginWidth       = 3
	widthPerPage      = 300 // more than this would print too small to read
	lineHeight        = 13
	rowPadding        = 6
)

// widthOf fits a column to its header and its values. The header may wrap, but not inside a word.
func (s *tableSheet) widthOf(c column) float64 {
	if slices.Contains(review.Columns[:], c.header) {
		return c.width // reviewers need room to type
	}
	const maxWordWidth = 24
	const headerMargin = filterButtonWidth + marginWidth
	minimum := 0
	for word := range strings.FieldsSeq(c.header) {
		minimum = max(minimum, min(len(word), maxWordWidth)+headerMargin)
	}
	needed := max(len(c.header)+headerMargin, s.widestValue(c))
	return max(min(c.width, float64(needed)), float64(minimum))
}

// widestValue looks only at a sample of the rows.
func (s *tableSheet) widestValue(c column) int {
	const sampleSize = 200
	widest := 0
	for i := 0; i < s.rowCount; i += 1 + s.rowCount/sampleSize {
		switch value := c.value(s.firstRow + i).(type) {
		case string:
			widest = max(widest, len(value)+marginWidth)
		case link:
			widest = max(widest, len(value.text)+marginWidth)
		case nil:
		default:
			return int(c.width)
		}
	}
	return widest
}

// heightOf estimates the height at which a row's wrapped text shows in full.
// Not every spreadsheet program works that out when it opens a file.
func (s *tableSheet) heightOf(cells []excelize.Cell, reservedWidth int) float64 {
	lines := 1
	for i := range cells {
		if text, isText := cells[i].Value.(string); isText {
			lines = max(lines, wrappedLines(text, int(s.widths[i])-reservedWidth))
		}
	}
	return heightOfLines(lines)
}

func heightOfLines(lines int) float64 {
	return float64(min(lines*lineHeight+rowPadding, excelize.MaxRowHeight))
}

func wrappedLines(text string, width int) int {
	lines := 0
	for line := range strings.Lines(text) {
		lines += 1 + (len(line)-1)/max(1, width)
	}
	return lines
}
