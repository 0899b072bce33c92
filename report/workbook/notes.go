package workbook

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// writtenSheet is a hidden sheet with the notes that the workbook was written
// with. It tells an edit from what was there already, and carries the notes of
// findings that are away. Workbooks from every release must stay readable.
const writtenSheet = "Notes as written"

func (b *book) written() table {
	ids := slices.Sorted(maps.Keys(b.report.Notes))
	t := table{name: writtenSheet, rows: len(ids), hidden: true}
	add := func(header string, value func(id string, note review.Note) string) {
		t.columns = append(t.columns, column{header: header, width: 20, style: b.styles.input, value: func(i int) any { return value(ids[i], b.report.Notes[ids[i]]) }})
	}
	add("Finding", func(id string, _ review.Note) string { return id })
	add("Updated", func(_ string, note review.Note) string { return strconv.FormatInt(note.Updated, 10) })
	add("Applied", func(_ string, note review.Note) string {
		return strings.Join(note.Applied[max(0, len(note.Applied)-1000):], " ")
	})
	for c, header := range review.Columns {
		add(header, func(_ string, note review.Note) string { return note.Cells[c] })
	}
	return t
}

// ReadNotes returns the review columns of a workbook, wherever its rows, columns
// and sheets have been moved. Its errors do not repeat the path.
func ReadNotes(path string) (*review.Workbook, error) {
	state, err := sealOf(path)
	found, edited := &review.Workbook{Written: review.Notes{}}, state == broken
	if err != nil || state == intact {
		return found, err
	}
	content, err := files.Read(path, sheet.MaxUnzippedSize)
	if err != nil {
		return nil, err
	}
	file, err := sheet.OpenWorkbook(content)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reviewed := !edited
	for _, name := range file.GetSheetList() {
		if name == writtenSheet {
			err = sheet.EachRow(file, name, func(number int, cells []string) error { return readWritten(found, number, cells) })
		} else if edited {
			reader := reviewReader{Workbook: found}
			if err = sheet.EachRow(file, name, reader.read); errors.Is(err, errNoReviewColumns) {
				err = nil
			}
			reviewed = reviewed || reader.columns != nil
		}
		if err != nil {
			return nil, err
		}
	}
	if !reviewed {
		return nil, fmt.Errorf("no sheet has the column %s beside %s; keep those headers as they were written", idHeader, words.Or(review.Columns[:]))
	}
	return found, nil
}

func readWritten(into *review.Workbook, number int, cells []string) error {
	if number > 1 && len(cells) > 0 {
		note := review.Note{Applied: strings.Fields(sheet.CellAt(cells, 2))}
		note.Updated, _ = strconv.ParseInt(sheet.CellAt(cells, 1), 10, 64) // without it, the note counts as the oldest
		for c := range note.Cells {
			note.Cells[c] = review.Normal(sheet.CellAt(cells, 3+c))
		}
		into.Written[cells[0]] = note
	}
	return nil
}

var errNoReviewColumns = errors.New("no review columns")

// reviewReader finds a sheet's header, and then reads its rows.
type reviewReader struct {
	*review.Workbook
	id      int
	columns []int // -1 for one that has been deleted; nil before the header
}

func (r *reviewReader) read(number int, cells []string) error {
	if r.columns == nil {
		return r.readHeader(number, cells)
	}
	row, typed := review.Row{ID: strings.ToLower(words.Tidy(sheet.CellAt(cells, r.id)))}, false
	for c, at := range r.columns {
		if at >= 0 {
			row.Cells[c] = new(sheet.CellAt(cells, at))
			typed = typed || review.Normal(*row.Cells[c]) != ""
		}
	}
	if row.ID != "" {
		r.Rows = append(r.Rows, row)
	} else if typed && len(r.Doubts) < len(review.Columns) {
		r.Doubts = append(r.Doubts, fmt.Sprintf("row %d has notes but no ID, so they are not carried over", number))
	}
	return nil
}

func (r *reviewReader) readHeader(number int, cells []string) error {
	find := func(header string) int {
		return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(words.Tidy(cell), header) })
	}
	var columns []int
	for _, header := range review.Columns {
		columns = append(columns, find(header))
	}
	const titleRows = 50
	if r.id = find(idHeader); r.id >= 0 && slices.Max(columns) >= 0 {
		r.columns = columns
		if c := slices.Index(columns, -1); c >= 0 {
			r.Doubts = append(r.Doubts, fmt.Sprintf("the column %q is missing; if it was renamed, give it that header again and hand the file in with --notes", review.Columns[c]))
		}
	} else if number > titleRows {
		return errNoReviewColumns
	}
	return nil
}
