package workbook

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// ReadNotes returns the review columns of a workbook, wherever its rows, columns
// and sheets have been moved. Its errors do not repeat the path.
func ReadNotes(path string) (*review.Workbook, error) { return read(path, false) }

// ReadCopy is [ReadNotes] for a copy that someone has handed in.
func ReadCopy(path string) (*review.Workbook, error) { return read(path, true) }

func read(path string, isCopy bool) (*review.Workbook, error) {
	notes := &review.Workbook{Written: review.Notes{}, IsCopy: isCopy}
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
	notes.Source = sourceOf(file, path, isCopy)
	if err := readReviewColumns(file, notes); err != nil {
		return nil, err
	}
	if slices.Contains(file.GetSheetList(), shownSheet) {
		notes.Shown, err = readShown(file)
		if err != nil {
			return nil, err
		}
	}
	if slices.Contains(file.GetSheetList(), sharedSheet) {
		notes.Members, err = readMembers(file)
	}
	return notes, err
}

// sourceOf identifies a file by its place and by the run that wrote it. Several people may
// hand in their copies under one name, so for a copy it also counts who saved it.
func sourceOf(file *excelize.File, path string, isCopy bool) string {
	place, _ := filepath.Abs(path) // it fails only without a working directory, and the file has been read
	properties, err := file.GetDocProps()
	switch {
	case err != nil:
		return place
	case isCopy:
		return place + "\n" + properties.Created + "\n" + properties.LastModifiedBy
	}
	return place + "\n" + properties.Created
}

// readReviewColumns reads every sheet that has them, because people copy and rename sheets.
func readReviewColumns(file *excelize.File, into *review.Workbook) error {
	found := false
	eachRow := sheet.RowsWithFormulas(file)
	for _, name := range file.GetSheetList() {
		if name == writtenSheet {
			continue
		}
		reader := reviewReader{file: file, sheet: name, notes: into}
		err := eachRow(name, reader.readRow)
		if err != nil && !errors.Is(err, errNoHeader) {
			return err
		}
		found = found || reader.hasHeader()
	}
	if !found {
		return fmt.Errorf("no sheet has the column %s beside %s; keep those headers as they were written",
			idHeader, words.Or(review.Columns[:review.UntilColumn]))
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
	file     *excelize.File
	sheet    string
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
	// Format 1 has no Until to fill in, and its Waived sheet has that header for something else.
	required := columns[:review.UntilColumn]
	if idColumn == missingColumn || slices.Max(required) == missingColumn {
		return
	}
	r.idColumn = idColumn
	r.columns = columns
	if i := slices.Index(required, missingColumn); i >= 0 {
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
		if cell == sheet.UnsavedFormula {
			r.addWarning("row %d has a formula with no saved result under %s, so that note stays as it was; "+
				"type it as text", number, review.Columns[i])
			continue
		}
		if i == review.UntilColumn {
			cell = r.dateAt(cellName(column+1, number), cell)
		}
		row.Cells[i] = &cell
		hasNotes = hasNotes || review.Normalize(cell) != ""
	}
	switch {
	case row.ID != "":
		r.notes.Rows = append(r.notes.Rows, row)
	case hasNotes:
		r.addWarning("row %d has notes but no ID, so they are not carried over", number)
	}
}

// dateAt returns a date as year-month-day, and any other text as it is. A cell that holds
// a real date is read as a number, because its text can be ambiguous, as in 03-04-27.
func (r *reviewReader) dateAt(cell, shown string) string {
	shown = words.Tidy(shown)
	if shown == "" {
		return ""
	}
	if date, isDate := words.ParseDate(shown); isDate {
		return date.Format(time.DateOnly)
	}
	raw, _ := r.file.GetCellValue(r.sheet, cell, excelize.Options{RawCellValue: true}) // the cell has just been read
	serial, err := strconv.ParseFloat(raw, 64)
	if err != nil || raw == shown {
		return shown
	}
	properties, _ := r.file.GetWorkbookProps() // they are empty after an error
	date, err := excelize.ExcelDateToTime(serial, properties.Date1904 != nil && *properties.Date1904)
	if err != nil {
		return shown
	}
	return date.Format(time.DateOnly)
}

func (r *reviewReader) addWarning(format string, args ...any) {
	if len(r.notes.Warnings) < maxWarnings {
		r.notes.Warnings = append(r.notes.Warnings, fmt.Sprintf(format, args...))
	}
}
