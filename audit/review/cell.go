package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"
)

// separator goes between two people's edits of one cell.
const separator = " | "

// cell is one of a finding's cells in one workbook.
type cell struct {
	key     string // of the finding's note
	source  string
	column  int
	written Note // what the workbook was written with
	shown   Shown
	text    string
	// lastMerged is the digest of the text that was last merged from this cell, or empty.
	lastMerged string
}

// read sets the text from the finding's rows, and reports whether any has this column.
func (c *cell) read(rows []Row) bool {
	var edits []string
	found := false
	for _, row := range rows {
		if row.Cells[c.column] == nil {
			continue
		}
		found = true
		if text := Normalize(*row.Cells[c.column]); text != c.original() && !slices.Contains(edits, text) {
			edits = append(edits, text)
		}
	}
	c.text = c.original()
	if edits != nil {
		c.text = joinEdits(edits)
	}
	return found
}

func joinEdits(edits []string) string {
	return strings.Join(slices.DeleteFunc(edits, func(text string) bool { return text == "" }), separator)
}

func (c cell) original() string { return c.written.Cells[c.column] }

func (c cell) isEdited() bool { return c.text != c.original() }

// isNews reports whether the cell has changed since it was last read.
func (c cell) isNews() bool { return c.lastMerged != digest(c.text) }

// digest is stored in histories and workbooks, so its form must not change. The same holds for the texts it is given.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// prefix starts the cell's entry in Note.Merged.
func (c cell) prefix() string {
	return digest(fmt.Sprintf("%s\n%d\n%d", c.source, c.written.Updated, c.column)) + ":"
}

// fingerprint is the edit's entry in Note.Applied. It is the same in every copy of the workbook.
func (c cell) fingerprint() string {
	return digest(fmt.Sprintf("%d\n%d\n%s", c.written.Updated, c.column, c.text))
}

func (c cell) lastMergedInto(note Note) string {
	for _, entry := range note.Merged {
		if text, isOwn := strings.CutPrefix(entry, c.prefix()); isOwn {
			return text
		}
	}
	return ""
}

// applyTo returns the note with the cell's edit. goesOn says that what was last merged came from this very file.
func (c cell) applyTo(note Note, goesOn bool, now time.Time) Note {
	if !c.isNews() {
		return note
	}
	current := note.Cells[c.column]
	isApplied := slices.Contains(note.Applied, c.fingerprint())
	switch {
	case goesOn && c.lastMerged != "":
		note.Cells[c.column] = c.revise(current)
	case c.isEdited() && !isApplied:
		note.Cells[c.column] = c.combine(current)
	}
	if note.Cells[c.column] != current || !isApplied && c.isEdited() {
		note = note.Touched(now)
	}
	note.Subject = cmp.Or(c.shown.Subject, note.Subject)
	switch {
	case !note.Cells.AsksForWaiver():
		note.Accepted = ""
	case c.column == StatusColumn && note.Cells[c.column] != current:
		note.Accepted = c.shown.State
	}
	return c.recordIn(note, isApplied)
}

// maxMerged is how many cells of workbooks a note remembers. A further edit of an older one is kept beside the first.
const maxMerged = 100

// recordIn makes new lists, because the caller's notes share the old ones.
func (c cell) recordIn(note Note, isApplied bool) Note {
	isOwn := func(entry string) bool { return strings.HasPrefix(entry, c.prefix()) }
	note.Merged = slices.DeleteFunc(slices.Clone(note.Merged), isOwn)
	if !c.isEdited() {
		return note
	}
	if !isApplied {
		note.Applied = slices.Concat(note.Applied, []string{c.fingerprint()})
	}
	if c.source != "" {
		note.Merged = append(note.Merged, c.prefix()+digest(c.text))
		note.Merged = note.Merged[max(0, len(note.Merged)-maxMerged):]
	}
	return note
}

// revise returns the current text with the cell's new text in place of its last one.
func (c cell) revise(current string) string {
	if digest(current) == c.lastMerged {
		return c.text
	}
	edits := strings.Split(current, separator)
	own := slices.IndexFunc(edits, func(text string) bool { return digest(text) == c.lastMerged })
	if own >= 0 {
		current = joinEdits(slices.Delete(edits, own, own+1))
	}
	if !c.isEdited() {
		return current
	}
	return c.combine(current)
}

// combine returns the cell's next text. The current text may be another person's edit.
func (c cell) combine(current string) string {
	hasOtherEdit := current != "" && current != c.original()
	extendsCurrent := strings.HasPrefix(c.text, current+" ") || strings.HasPrefix(c.text, current+"\n")
	if !hasOtherEdit || extendsCurrent {
		return c.text
	}
	alreadyIncluded := strings.Contains(separator+current+separator, separator+c.text+separator)
	if c.text == "" || alreadyIncluded {
		return current
	}
	return current + separator + c.text
}
