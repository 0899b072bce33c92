package review_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/review"
)

const (
	findingID   = "f"
	notesColumn = 2
)

var now = time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)

// edited returns a workbook that was written with the notes, and now has the text in its Notes cell.
func edited(written review.Notes, text string) *review.Workbook {
	row := review.Row{ID: findingID}
	row.Cells[notesColumn] = &text
	return &review.Workbook{Written: written, Rows: []review.Row{row}}
}

func noteText(notes review.Notes) string { return notes[findingID].Cells[notesColumn] }

func TestMerge(t *testing.T) {
	first := edited(nil, "one")
	notes := review.Merge(nil, nil, now, first)
	assert.Equal(t, "one", noteText(notes))

	notes = review.Merge(notes, nil, now, edited(notes, "two"), edited(notes, "one\r\n"))
	assert.Equal(t, "two", noteText(notes), "a copy that nobody edited undoes nothing")

	notes = review.Merge(notes, nil, now, first)
	assert.Equal(t, "two", noteText(notes), "a workbook that is read again undoes nothing")

	notes = review.Merge(notes, nil, now, edited(notes, "mine"), edited(notes, "yours"), edited(notes, "mine"))
	assert.Equal(t, "mine | yours", noteText(notes))

	notes = review.Merge(notes, nil, now, edited(notes, "kept"), edited(notes, ""))
	assert.Equal(t, "kept", noteText(notes), "clearing a cell does not remove another person's edit")

	notes = review.Merge(notes, nil, now, edited(notes, ""))
	assert.Empty(t, noteText(notes))

	notes = review.Merge(notes, nil, now, edited(notes, "one"))
	assert.Equal(t, "one", noteText(notes), "the same words may be typed again")

	withoutHistory := review.Merge(nil, nil, now, &review.Workbook{Written: notes})
	assert.Equal(t, "one", noteText(withoutHistory))
}

func TestMergeDoesNotChangeItsArguments(t *testing.T) {
	// Applied has spare capacity, which an append would overwrite.
	applied := []string{"b", "a", "spare"}
	note := review.Note{Cells: review.Cells{notesColumn: "old"}, Updated: 1, Applied: applied[:2]}
	notes := review.Notes{findingID: note}

	for _, stored := range []review.Notes{notes, nil} {
		merged := review.Merge(stored, nil, now, edited(notes, "new"))
		assert.Equal(t, "new", noteText(merged))
		assert.Equal(t, review.Notes{findingID: note}, notes)
		assert.Equal(t, []string{"b", "a", "spare"}, applied)
	}
}
