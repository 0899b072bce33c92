package review

import (
	"maps"
	"slices"
	"time"
)

// Merge returns the stored notes with the workbooks' edits. It changes none of its arguments.
// A cell is an edit if it differs from what its workbook was written with, or from what was
// last merged from that workbook. Two people's edits of one cell are both kept.
func Merge(stored Notes, keys Keys, now time.Time, workbooks ...*Workbook) Notes {
	merged := make(Notes, len(stored))
	maps.Copy(merged, stored)
	// After runs without the history, a workbook has newer notes than the stored ones.
	for _, workbook := range workbooks {
		for id, written := range workbook.Written {
			merged.takeIfNewer(keys.Of(id), written)
		}
	}
	for _, workbook := range workbooks {
		cells := workbook.cells(merged, keys)
		goesOn := !workbook.IsCopy || isSameCopy(cells)
		for _, c := range cells {
			merged[c.key] = c.applyTo(merged[c.key], goesOn, now)
		}
	}
	return merged
}

func (notes Notes) takeIfNewer(key string, other Note) {
	note, known := notes[key]
	if known && note.Updated >= other.Updated {
		return
	}
	other.Applied = slices.Compact(slices.Sorted(slices.Values(slices.Concat(note.Applied, other.Applied))))
	notes[key] = other
}

// Touched returns the note with a later time. That must increase even if the clock does not.
func (n Note) Touched(now time.Time) Note {
	n.Updated = max(now.UnixNano(), n.Updated+1)
	return n
}

// cells returns those that are edited now, or were when the workbook was last read.
func (w *Workbook) cells(notes Notes, keys Keys) []cell {
	var ids []string
	rowsOf := map[string][]Row{}
	add := func(id string, rows ...Row) {
		if rowsOf[id] == nil {
			ids = append(ids, id)
		}
		rowsOf[id] = append(rowsOf[id], rows...)
	}
	for _, row := range w.Rows {
		add(row.ID, row)
	}
	for _, id := range slices.Clone(ids) {
		if w.Members[id] == nil || !slices.ContainsFunc(w.cellsOf(id, rowsOf[id], notes, keys), cell.isNews) {
			continue
		}
		for _, member := range w.Members[id] {
			add(member, rowsOf[id]...)
		}
	}
	var all []cell
	for _, id := range ids {
		all = append(all, w.cellsOf(id, rowsOf[id], notes, keys)...)
	}
	return all
}

// cellsOf takes all of a finding's rows, because people copy rows and sheets.
func (w *Workbook) cellsOf(id string, rows []Row, notes Notes, keys Keys) []cell {
	var cells []cell
	for column := range Columns {
		c := cell{key: keys.Of(id), source: w.Source, column: column, written: w.Written[id], shown: w.Shown[id]}
		if !c.read(rows) {
			continue
		}
		c.lastMerged = c.lastMergedInto(notes[c.key])
		if c.isEdited() || c.lastMerged != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

// isSameCopy tells a copy with further edits from another person's copy that has the same name. In that
// one, the first person's edits are absent, and taking them for cleared would lose them.
func isSameCopy(cells []cell) bool {
	cleared := map[string]bool{}
	hasOtherEdits := false
	for _, c := range cells {
		switch {
		case c.lastMerged == "":
			hasOtherEdits = true
		case !c.isNews():
			return true
		case !c.isEdited():
			cleared[c.key] = true
		}
	}
	return len(cleared) == 0 || len(cleared) == 1 && !hasOtherEdits
}
