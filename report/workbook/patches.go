package workbook

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// maxLinesInCell is about as many as the highest row that Excel allows can show.
const maxLinesInCell = 28

// patchRow is one part of a site's patch.
type patchRow struct {
	site          *result.Site
	part          string // such as "1 of 3"
	text, warning string
}

func (b *book) patchesTable() table {
	var rows []patchRow
	for _, site := range b.report.Sections {
		if site.Patch == "" {
			continue
		}
		patch := view.ShowPatch(site.Patch)
		parts := splitForCells(patch.Text)
		first := len(rows)
		for i, text := range parts {
			rows = append(rows, patchRow{site: site, part: fmt.Sprint(i+1, " of ", len(parts)), text: text})
		}
		rows[first].warning = patch.Warning
	}
	c := newColumns(b, rows)
	columns := []column{
		b.siteColumn(func(row int) *result.Site { return rows[row].site }),
		c.centred("Part", 10, func(r patchRow) any { return r.part }),
		c.code(view.PatchTitle, 100, func(r patchRow) any { return r.text }),
		c.text("Remark", 46, func(r patchRow) any { return r.warning }),
	}
	return table{name: "Patches", columns: columns, rows: len(rows), frozenColumns: 1, isOptional: true}
}

// splitForCells returns parts that each fit in a cell, and that give the text again when they are
// joined. Each part ends with a whole line, unless one line is too long for a cell.
func splitForCells(text string) []string {
	var parts []string
	for text != "" {
		end := endOfPart(text)
		parts = append(parts, text[:end])
		text = text[end:]
	}
	return parts
}

func endOfPart(text string) int {
	// A text never has more characters than bytes.
	const limit = excelize.TotalCellChars
	end, lines := 0, 0
	for line := range strings.Lines(text) {
		if lines == maxLinesInCell || end+len(line) > limit {
			break
		}
		end += len(line)
		lines++
	}
	if lines > 0 {
		return end
	}
	end = limit
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
