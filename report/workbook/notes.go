package workbook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// ReadNotes returns the review columns of a workbook, wherever its rows, columns
// and sheets have been moved. Its errors do not repeat the path.
func ReadNotes(path string) (*review.Workbook, error) {
	notes := &review.Workbook{Written: review.Notes{}}
	state, err := checkSeal(path)
	if err != nil {
		return nil, err
	}
	if state == sealIntact {
		return notes, nil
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

	if slices.Contains(file.GetSheetList(), writtenSheet) {
		if err := readWrittenNotes(file, notes.Written); err != nil {
			return nil, err
		}
	}
	if state != sealBroken {
		return notes, nil
	}
	if err := readReviewColumns(file, notes); err != nil {
		return nil, err
	}
	if slices.Contains(file.GetSheetList(), sharedSheet) {
		if err := shareEdits(file, notes); err != nil {
			return nil, err
		}
	}
	return notes, nil
}

// readReviewColumns reads every sheet that has them, because people copy and rename sheets.
func readReviewColumns(file *excelize.File, into *review.Workbook) error {
	found := false
	for _, name := range file.GetSheetList() {
		if name == writtenSheet {
			continue
		}
		reader := reviewReader{notes: into}
		err := sheet.EachRow(file, name, reader.readRow)
		if err != nil && !errors.Is(err, errNoHeader) {
			return err
		}
		found = found || reader.hasHeader()
	}
	if !found {
		return fmt.Errorf("no sheet has the column %s beside %s; keep those headers as they were written",
			idHeader, words.Or(review.Columns[:]))
	}
	return nil
}

const (
	// maxRowsAboveHeader leaves room for a title that a person has added.
	maxRowsAboveHeader = 50
	maxWarnings        = 3
	missingColumn      = -1
)

// errNoHeader stops the reading of a sheet that has no review columns.
var errNoHeader = errors.New("no review columns")

// reviewReader finds a sheet's header, and then reads its rows.
type reviewReader struct {
	notes    *review.Workbook
	idColumn int
	columns  []int // for each of review.Columns; nil until the header is found
}

func (r *reviewReader) hasHeader() bool { return r.columns != nil }

func (r *reviewReader) readRow(number int, cells []string) error {
	if r.hasHeader() {
		r.readFinding(number, cells)
		return nil
	}
	r.tryHeader(cells)
	if !r.hasHeader() && number > maxRowsAboveHeader {
		return errNoHeader
	}
	return nil
}

// tryHeader takes the row as the header if it has the ID column and at least one review column.
func (r *reviewReader) tryHeader(cells []string) {
	indexOf := func(header string) int {
		return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(words.Tidy(cell), header) })
	}
	idColumn := indexOf(idHeader)
	var columns []int
	for _, header := range review.Columns {
		columns = append(columns, indexOf(header))
	}
	if idColumn == missingColumn || slices.Max(columns) == missingColumn {
		return
	}
	r.idColumn = idColumn
	r.columns = columns
	if i := slices.Index(columns, missingColumn); i >= 0 {
		r.addWarning("the column %q is missing; if it was renamed, "+
			"give it that header again and hand the file in with --notes", review.Columns[i])
	}
}

func (r *reviewReader) readFinding(number int, cells []string) {
	row := review.Row{ID: strings.ToLower(words.Tidy(sheet.CellAt(cells, r.idColumn)))}
	hasNotes := false
	for i, column := range r.columns {
		if column == missingColumn {
			continue
		}
		cell := sheet.CellAt(cells, column)
		row.Cells[i] = &cell
		hasNotes = hasNotes || review.Normalize(cell) != ""
	}
	switch {
	case row.ID != "":
		r.notes.Rows = append(r.notes.Rows, row)
	case hasNotes && len(r.notes.Warnings) < maxWarnings:
		r.addWarning("row %d has notes but no ID, so they are not carried over", number)
	}
}

func (r *reviewReader) addWarning(format string, args ...any) {
	r.notes.Warnings = append(r.notes.Warnings, fmt.Sprintf(format, args...))
}
