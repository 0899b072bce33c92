package workbook

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Widths are in characters, and heights in points.
const (
	filterButton = 3
	margin       = 3
	widthPerPage = 300 // more than this would print too small to read
	lineHeight   = 13
)

// widthOf fits a column to its header and to a sample of its values.
func (s *part) widthOf(c column) float64 {
	const sample, longestWord = 200, 24
	floor := 0
	for word := range strings.FieldsSeq(c.header) {
		floor = max(floor, min(len(word), longestWord)+filterButton+margin)
	}
	widest := len(c.header) + filterButton + margin
	for i := 0; i < s.count; i += 1 + s.count/sample {
		switch value := c.value(s.first + i).(type) {
		case string:
			widest = max(widest, len(value)+margin)
		case link:
			widest = max(widest, len(value.text)+margin)
		case nil:
		default:
			widest = int(c.width)
		}
	}
	if slices.Contains(review.Columns[:], c.header) {
		return c.width // room to type
	}
	return max(min(c.width, float64(widest)), float64(floor))
}

// heightOf estimates the height at which a row's wrapped text shows in full.
// Not every spreadsheet works that out when it opens a file.
func (s *part) heightOf(cells []excelize.Cell, reserved int) float64 {
	const padding = 6
	lines := 1
	for i := range cells {
		if text, ok := cells[i].Value.(string); ok {
			lines = max(lines, linesOf(text, int(s.widths[i])-reserved))
		}
	}
	return float64(min(lines*lineHeight+padding, excelize.MaxRowHeight))
}

func linesOf(text string, width int) (lines int) {
	for line := range strings.Lines(text) {
		lines += 1 + (len(line)-1)/max(1, width)
	}
	return lines
}
