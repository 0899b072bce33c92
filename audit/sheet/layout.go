package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// layout says where the header, the data and the column of entries are in a table.
type layout struct {
	table  *table
	header []string // nil if there is none
	column int      // from 0
	data   []tableRow
	titles []tableRow // the rows above the data that may have been meant as data
	score  int        // see columnSpec.score

	headerWidth int // see tableRow.width
}

func newLayout(t *table, header tableRow, column int, data []tableRow) *layout {
	return &layout{table: t, header: header.cells, headerWidth: header.width, column: column, data: data}
}

// hasExtraCells reports whether a cell of a text file seems to have been split at a separator inside it.
func (l *layout) hasExtraCells(row tableRow) bool {
	if !l.table.isText() || l.header == nil || row.width <= l.headerWidth {
		return false
	}
	// An empty cell too many is often only a separator at the end of the line.
	return len(row.cells) > l.headerWidth || row.hasCommaInText
}

var (
	errNoColumn  = errors.New("no such column")
	errAmbiguous = errors.New(`choose one with "column"`)
)

// quotedHeader returns a column's header for use in a message.
func (l *layout) quotedHeader(column int) string { return words.Quote(l.header[column]) }

// findLayout looks for the column by its header, and then by its content.
func findLayout(t *table, spec *columnSpec) (*layout, error) {
	best, runnerUp := findByHeader(t, spec)
	if best == nil && spec.namedByUser {
		return nil, errNoColumn
	}
	if best == nil {
		return findByContent(t, spec)
	}
	if runnerUp != nil && !spec.holdsURLs && spec.hasOtherSites(best.data, best.column, runnerUp.column) {
		return nil, fmt.Errorf(
			"its columns %s and %s both hold %ss; %w",
			best.quotedHeader(best.column), runnerUp.quotedHeader(runnerUp.column), spec.noun, errAmbiguous,
		)
	}
	return best, nil
}

// findByHeader returns the best column that has a known header and entries
// below it. The runner-up is another such column that is nearly as good.
// Either may be nil.
func findByHeader(t *table, spec *columnSpec) (best, runnerUp *layout) {
	// A title such as "Sites" looks like a header, so the last header above the data counts.
	for i, row := range firstRows(t.rows) {
		if best != nil && spec.isEntry(row.cell(best.column)) {
			break
		}
		first, second := rankColumns(columnsWithHeader(t, row, t.rows[i+1:], spec))
		if first == nil {
			continue
		}
		best = first
		// An entry above the header is data, not a title.
		entriesAbove := rowsWithEntry(t.rows[:i], best.column, spec)
		best.data = append(entriesAbove, best.data...)
		best.titles = rowsWithEntryElsewhere(t.rows[:i], best.column, spec)
		if second != nil {
			runnerUp = second
		}
	}
	return best, runnerUp
}

// columnsWithHeader returns a layout for each known header in a row that has entries below it.
func columnsWithHeader(t *table, header tableRow, data []tableRow, spec *columnSpec) []*layout {
	var layouts []*layout
	for column, cell := range header.cells {
		if !spec.isHeader(cell) {
			continue
		}
		l := newLayout(t, header, column, data)
		l.score = spec.score(t, data, column)
		// A column that the user chose may be empty in the first rows.
		isChosen := spec.namedByUser && len(header.cells) > 1 && len(data) > 0
		isUnsaved := func(row tableRow) bool { return row.cell(column) == UnsavedFormula }
		if l.score > 0 || isChosen || slices.ContainsFunc(firstRows(data), isUnsaved) {
			layouts = append(layouts, l)
		}
	}
	return layouts
}

// rankColumns returns the candidate with the highest score. A runner-up needs
// half the score of the best so far, because a column of company names may
// contain a few such as "Booking.com".
func rankColumns(candidates []*layout) (best, runnerUp *layout) {
	if len(candidates) == 0 {
		return nil, nil
	}
	best = candidates[0]
	for _, candidate := range candidates[1:] {
		weaker := candidate
		if candidate.score > best.score {
			weaker = best
			best = candidate
		}
		if 2*weaker.score >= best.score {
			runnerUp = weaker
		}
	}
	return best, runnerUp
}

func rowsWithEntry(rows []tableRow, column int, spec *columnSpec) []tableRow {
	var found []tableRow
	for _, row := range rows {
		if spec.isEntry(row.cell(column)) {
			found = append(found, row)
		}
	}
	return found
}

func rowsWithEntryElsewhere(rows []tableRow, column int, spec *columnSpec) []tableRow {
	return slices.DeleteFunc(slices.Clone(rows), func(row tableRow) bool {
		return spec.isEntry(row.cell(column)) || !slices.ContainsFunc(row.cells, spec.isEntry)
	})
}

// findByContent finds the column in a table that has no known header.
func findByContent(t *table, spec *columnSpec) (*layout, error) {
	columns, score := highestScoringColumns(t, spec)
	if score == 0 {
		return nil, explainNoEntries(t)
	}
	column := columns[0]
	start := spec.indexOfFirstEntry(t, t.rows, column)
	// A faulty entry at the top must be reported, not skipped as a title.
	for start > 0 && isFaultyEntry(t.rows[start-1], column) {
		start--
	}
	l := &layout{table: t, column: column, titles: t.rows[:start], data: t.rows[start:], score: score}
	if start > 0 && looksLikeHeader(t.rows[start-1], t.rows[start], column) {
		l.header = t.rows[start-1].cells
		l.headerWidth = t.rows[start-1].width
	}
	// Among columns of URLs that have headers, each site later gets its own.
	if len(columns) > 1 && (!spec.holdsURLs || l.header == nil) {
		return nil, fmt.Errorf(
			"several of its columns hold %ss; head the right one %q, or %w",
			spec.noun, spec.headers[0], errAmbiguous,
		)
	}
	return l, nil
}

func highestScoringColumns(t *table, spec *columnSpec) (columns []int, highest int) {
	width := 0
	for _, row := range firstRows(t.rows) {
		width = max(width, len(row.cells))
	}
	for column := range width {
		score := spec.score(t, t.rows, column)
		if score > highest {
			highest = score
			columns = nil
		}
		if score == highest {
			columns = append(columns, column)
		}
	}
	return columns, highest
}

// explainNoEntries prefers the problem of an unreadable row, which may hide the entries.
func explainNoEntries(t *table) error {
	for _, row := range t.rows {
		if row.problem != nil {
			return row.problemError()
		}
	}
	return errNoColumn
}

func looksLikeHeader(row, firstDataRow tableRow, column int) bool {
	haveSeveralCells := len(row.cells) > 1 && len(firstDataRow.cells) > 1
	return haveSeveralCells && row.cell(column) != ""
}

func isFaultyEntry(row tableRow, column int) bool {
	return row.problem != nil || row.cell(column) == UnsavedFormula || looksMistyped(row.cell(column))
}

var dottedDate = regexp.MustCompile(`^\d{1,4}\.\d{1,2}\.\d{2,4}$`)

// looksMistyped reports whether a cell is one word with a slash, or has a dot
// or a comma inside a word that is not a date.
func looksMistyped(cell string) bool {
	if strings.Contains(cell, "/") && !strings.Contains(cell, " ") {
		return true
	}
	for word := range strings.FieldsSeq(cell) {
		word = strings.Trim(word, ".,()")
		if strings.ContainsAny(word, ".,") && !dottedDate.MatchString(word) {
			return true
		}
	}
	return false
}
