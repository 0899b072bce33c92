package review

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// separator goes between two people's edits of one cell.
const separator = " | "

// Merge returns the stored notes with the workbooks' edits. It changes none of
// its arguments. A cell is an edit only if it differs from what its workbook
// was written with. Two different edits of one cell are both kept.
func Merge(stored Notes, now time.Time, workbooks ...*Workbook) Notes {
	merged := make(Notes, len(stored))
	maps.Copy(merged, stored)
	// After runs without the history, a workbook has newer notes than the stored ones.
	for _, workbook := range workbooks {
		merged.takeNewer(workbook.Written)
	}
	for _, workbook := range workbooks {
		for _, e := range workbook.edits() {
			merged[e.findingID] = e.apply(merged[e.findingID], now)
		}
	}
	return merged
}

// takeNewer copies each of the other notes that is missing or older here.
func (notes Notes) takeNewer(others Notes) {
	for id, other := range others {
		note, known := notes[id]
		if known && note.Updated >= other.Updated {
			continue
		}
		applied := slices.Concat(note.Applied, other.Applied)
		slices.Sort(applied)
		notes[id] = Note{Cells: other.Cells, Updated: other.Updated, Applied: slices.Compact(applied)}
	}
}

// edit is one cell that a person has changed.
type edit struct {
	findingID string
	column    int
	original  Note // what the workbook was written with
	typed     string
}

func (w *Workbook) edits() []edit {
	var edits []edit
	for _, row := range w.Rows {
		original := w.Written[row.ID]
		for column, cell := range row.Cells {
			if cell == nil {
				continue
			}
			typed := Normalize(*cell)
			if typed != original.Cells[column] {
				edits = append(edits, edit{findingID: row.ID, column: column, original: original, typed: typed})
			}
		}
	}
	return edits
}

// apply returns the note with the edit. An edit is applied only once.
func (e edit) apply(note Note, now time.Time) Note {
	fingerprint := e.fingerprint()
	if slices.Contains(note.Applied, fingerprint) {
		return note
	}
	note.Cells[e.column] = e.combine(note.Cells[e.column])
	// The time must increase even if the clock does not.
	note.Updated = max(now.UnixNano(), note.Updated+1)
	// Concat makes a copy. Append could write into the caller's array.
	note.Applied = slices.Concat(note.Applied, []string{fingerprint})
	return note
}

// fingerprint is stored in histories and workbooks, so its form must not change.
func (e edit) fingerprint() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\n%d\n%s", e.original.Updated, e.column, e.typed))
	return hex.EncodeToString(sum[:8])
}

// combine returns the cell's next text. The current text may be another person's edit.
func (e edit) combine(current string) string {
	hasOtherEdit := current != "" && current != e.original.Cells[e.column]
	extendsCurrent := strings.HasPrefix(e.typed, current+" ") || strings.HasPrefix(e.typed, current+"\n")
	if !hasOtherEdit || extendsCurrent {
		return e.typed
	}
	alreadyIncluded := strings.Contains(separator+current+separator, separator+e.typed+separator)
	if e.typed == "" || alreadyIncluded {
		return current
	}
	return current + separator + e.typed
}
