// Package review merges what people type into the workbook's review columns,
// so that nobody's work is lost.
package review

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Columns are the workbook's columns that reviewers fill in.
var Columns = [...]string{"Review", "Assignee", "Notes"}

// Cells are a finding's values in those columns.
type Cells [len(Columns)]string

// Note is what is kept for one finding.
type Note struct {
	Cells   Cells `json:"cells"`
	Updated int64 `json:"updated"` // Unix nanoseconds
	// Applied identifies the edits taken in, so that a workbook which is
	// handed in again cannot undo later ones.
	Applied []string `json:"applied,omitempty"`
}

// Notes are by finding ID. They outlive their findings, which may return.
type Notes map[string]Note

// Workbook is the review columns of a workbook that people may have edited.
type Workbook struct {
	Written Notes    // what it was written with
	Rows    []Row    // what it holds now
	Doubts  []string // about typed text that could not be taken in
}

// Row is a finding's cells. A nil cell's column has been deleted.
type Row struct {
	ID    string
	Cells [len(Columns)]*string
}

// Merge takes in the workbooks' edits. A cell is an edit only if it differs from
// what its workbook was written with. Two different edits are both kept.
func (notes Notes) Merge(now time.Time, workbooks ...*Workbook) {
	for _, workbook := range workbooks {
		// A workbook may know more than we do, after runs without the history.
		for id, written := range workbook.Written {
			if note, known := notes[id]; !known || written.Updated > note.Updated {
				note.Cells, note.Updated = written.Cells, written.Updated
				note.Applied = slices.Compact(slices.Sorted(slices.Values(slices.Concat(note.Applied, written.Applied))))
				notes[id] = note
			}
		}
	}
	for _, workbook := range workbooks {
		for _, row := range workbook.Rows {
			for column, cell := range row.Cells {
				if written := workbook.Written[row.ID]; cell != nil && Normal(*cell) != written.Cells[column] {
					notes.edit(row.ID, column, written, Normal(*cell), now)
				}
			}
		}
	}
}

func (notes Notes) edit(id string, column int, written Note, typed string, now time.Time) {
	note := notes[id]
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\n%d\n%s", written.Updated, column, typed))
	fingerprint := hex.EncodeToString(sum[:8])
	if slices.Contains(note.Applied, fingerprint) {
		return
	}
	switch current := note.Cells[column]; {
	case current == written.Cells[column] || current == "" || strings.HasPrefix(typed, current+" ") || strings.HasPrefix(typed, current+"\n"):
		note.Cells[column] = typed
	case typed != "" && !strings.Contains(separator+current+separator, separator+typed+separator):
		note.Cells[column] = current + separator + typed
	}
	note.Updated, note.Applied = max(now.UnixNano(), note.Updated+1), append(note.Applied, fingerprint)
	notes[id] = note
}

// separator parts two people's edits of one cell.
const separator = " | "

// Normal undoes what spreadsheets do to text that nobody touched.
func Normal(cell string) string { return strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", "\n")) }
