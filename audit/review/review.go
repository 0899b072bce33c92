// Package review merges what people type into the workbook's review columns,
// so that nobody's work is lost.
package review

import "strings"

// Columns are the workbook's columns that reviewers fill in.
var Columns = [...]string{"Review", "Assignee", "Notes"}

// Cells are a finding's values in those columns.
type Cells [len(Columns)]string

// Note is what is stored for one finding.
type Note struct {
	Cells   Cells `json:"cells"`
	Updated int64 `json:"updated"` // Unix nanoseconds
	// Applied identifies the edits that are already merged, so that a workbook
	// which is read again cannot undo later edits.
	Applied []string `json:"applied,omitempty"`
}

// Notes maps finding IDs to notes. A note stays after its finding is gone,
// because the finding may return.
type Notes map[string]Note

// Workbook is the review columns of a workbook that people may have edited.
type Workbook struct {
	Written  Notes    // the notes that it had when it was written
	Rows     []Row    // what it contains now
	Warnings []string // warnings about typed text that could not be read
}

// Row is a finding's cells. A cell is nil if its column has been deleted.
type Row struct {
	ID    string
	Cells [len(Columns)]*string
}

// Normalize undoes the changes that spreadsheet programs make to text that nobody edited.
func Normalize(cell string) string {
	return strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", "\n"))
}
