// Package review merges what people type into the workbook's review columns,
// so that nobody's work is lost.
package review

import (
	"cmp"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The indexes of the columns. They are stored, so a new one goes last.
const (
	StatusColumn = iota
	AssigneeColumn
	NotesColumn
	UntilColumn
)

// Columns are the headers of the workbook's columns that reviewers fill in.
var Columns = [...]string{
	StatusColumn:   "Review",
	AssigneeColumn: "Assignee",
	NotesColumn:    "Notes",
	UntilColumn:    "Until",
}

// Waive is the status that asks for a waiver. WaiverEnded takes its place when the finding gets worse.
const (
	Waive       = "Waive"
	WaiverEnded = "Waiver ended"
)

// Statuses are the choices of the Review column. Any other text is kept too.
var Statuses = []string{"To fix", "In progress", "Fixed", "Ask the client", Waive}

// Cells are a finding's values in those columns.
type Cells [len(Columns)]string

// AsksForWaiver reports whether the status is Waive.
func (c Cells) AsksForWaiver() bool { return strings.EqualFold(words.Tidy(c[StatusColumn]), Waive) }

// Review returns the cells as a report holds them, or nil if they are empty.
func (c Cells) Review() *result.Review {
	if c == (Cells{}) {
		return nil
	}
	return &result.Review{
		Status:   words.Visible(c[StatusColumn]),
		Assignee: words.Visible(c[AssigneeColumn]),
		Notes:    words.VisibleLines(c[NotesColumn]),
		Until:    words.Visible(c[UntilColumn]),
	}
}

// Note is what is stored for one finding.
type Note struct {
	Cells   Cells `json:"cells"`
	Updated int64 `json:"updated"` // Unix nanoseconds
	// Applied identifies the edits that are already merged, so that a workbook
	// which is read again cannot undo later edits.
	Applied []string `json:"applied,omitempty"`
	// Merged identifies the text that was last taken from each cell of each workbook, so that
	// a further edit of that cell replaces it. Each entry is "CELL:TEXT", with a digest for both.
	Merged []string `json:"merged,omitempty"`
	// Subject is that of the finding as a workbook showed it.
	Subject string `json:"subject,omitempty"`
	// Accepted is its State in the workbook in which Waive was chosen.
	Accepted string `json:"accepted,omitempty"`
}

// Shown is what a workbook records of a finding that it shows. The news package writes and reads both texts.
type Shown struct {
	// Subject stays the same when the finding's expectation is edited.
	Subject string
	// State says how bad the finding is.
	State string
}

// Notes maps finding IDs to notes. A note stays after its finding is gone,
// because the finding may return.
type Notes map[string]Note

// Keys has the ID under which a finding's note is stored, where an edit of its expectation
// gave it a new ID. The note does not move, so that earlier workbooks still reach it.
type Keys map[string]string

// Of returns the key of a finding's note.
func (k Keys) Of(id string) string { return cmp.Or(k[id], id) }

// Of returns the notes on a report's results, by the results' own IDs.
func (notes Notes) Of(report *result.Report, keys Keys) Notes {
	own := Notes{}
	if len(notes) == 0 {
		return own
	}
	for _, site := range report.SitesWithNotices() {
		for i := range site.Results {
			id := site.Results[i].ID
			if note, found := notes[keys.Of(id)]; found {
				own[id] = note
			}
		}
	}
	return own
}

// Workbook is the review columns of a workbook that people may have edited.
type Workbook struct {
	// Source is the same each time that this file is read, until it is replaced. It may be empty.
	Source string
	// IsCopy is set if someone has handed it in. Another person's copy may then have had the same name.
	IsCopy  bool
	Written Notes            // the notes that it had when it was written
	Shown   map[string]Shown // by ID; format 1 has none
	Rows    []Row            // what it contains now
	// Members has the other findings that a row stands for. An edit of the row is for them too.
	Members  map[string][]string
	Warnings []string // warnings about typed text that could not be read
}

// Row is a finding's cells. A cell is nil if its column has been deleted, or it cannot be read.
type Row struct {
	ID    string
	Cells [len(Columns)]*string
}

// Normalize undoes the changes that spreadsheet programs make to text that nobody edited.
func Normalize(cell string) string {
	return strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", "\n"))
}
