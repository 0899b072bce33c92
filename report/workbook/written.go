package workbook

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

// writtenSheet is a hidden sheet with the notes that the workbook was written with. It
// tells an edit from what was there already, and without a history it keeps the notes of
// findings that are not open now. Users keep workbooks, so its layout must stay readable in every release.
const writtenSheet = "Notes as written"

// The columns of that sheet. Format 1 of the notes ends before Until, which is the last of the review columns.
const (
	writtenID = iota
	writtenUpdated
	writtenApplied
	writtenCells
	writtenMerged   = writtenCells + len(review.Columns)
	writtenAccepted = writtenMerged + 1
	writtenSubject  = writtenMerged + 2
)

// maxAppliedEdits keeps a note's list of edits within the size of a cell.
const maxAppliedEdits = 1000

func (b *book) writtenNotesTable() table {
	const width = 20
	notes := b.report.Notes
	ids := slices.Sorted(maps.Keys(notes))
	c := newColumns(b, ids)
	columns := []column{
		writtenID: c.input("Finding", width, func(id string) any { return id }),
		writtenUpdated: c.input(
			"Updated",
			width,
			func(id string) any { return strconv.FormatInt(notes[id].Updated, 10) },
		),
		writtenApplied: c.input("Applied", width, func(id string) any {
			applied := notes[id].Applied
			return strings.Join(applied[max(0, len(applied)-maxAppliedEdits):], " ")
		}),
	}
	for i, header := range review.Columns {
		columns = append(columns, c.input(header, width, func(id string) any { return notes[id].Cells[i] }))
	}
	columns = append(columns,
		c.input("Merged", width, func(id string) any { return strings.Join(notes[id].Merged, " ") }),
		c.input("Accepted", width, func(id string) any { return notes[id].Accepted }),
		c.input("Subject", width, func(id string) any { return notes[id].Subject }),
	)
	return table{name: writtenSheet, columns: columns, rows: len(ids), hidden: true, isOptional: true}
}

func readWrittenNotes(file *excelize.File, into review.Notes) error {
	return sheet.EachRow(file, writtenSheet, func(number int, cells []string) error {
		if number == 1 || len(cells) == 0 {
			return nil
		}
		// A note whose time cannot be read counts as the oldest.
		updated, _ := strconv.ParseInt(sheet.CellAt(cells, writtenUpdated), 10, 64)
		note := review.Note{
			Updated:  updated,
			Applied:  strings.Fields(sheet.CellAt(cells, writtenApplied)),
			Merged:   strings.Fields(sheet.CellAt(cells, writtenMerged)),
			Accepted: sheet.CellAt(cells, writtenAccepted),
			Subject:  sheet.CellAt(cells, writtenSubject),
		}
		for i := range note.Cells {
			note.Cells[i] = review.Normalize(sheet.CellAt(cells, writtenCells+i))
		}
		into[cells[writtenID]] = note
		return nil
	})
}
