package review_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// edited returns a copy of the workbook that these notes give, with the Notes cell typed over.
func edited(written review.Notes, text string) *review.Workbook {
	return &review.Workbook{Written: maps.Clone(written), Rows: []review.Row{{ID: "f", Cells: [3]*string{2: &text}}}}
}

func TestMerge(t *testing.T) {
	notes := review.Notes{}
	merge := func(workbooks ...*review.Workbook) string {
		notes.Merge(at.Now, workbooks...)
		return notes["f"].Cells[2]
	}
	first := edited(notes, "one")
	assert.Equal(t, "one", merge(first))
	untouched := edited(notes, "one\r\n")
	assert.Equal(t, "two", merge(edited(notes, "two"), untouched), "a copy that nobody edited undoes nothing")
	assert.Equal(t, "two", merge(first), "nor does one that is handed in again")
	assert.Equal(t, "mine | yours", merge(edited(notes, "mine"), edited(notes, "yours"), edited(notes, "mine")))
	assert.Equal(t, "kept", merge(edited(notes, "kept"), edited(notes, "")), "clearing loses to another's edit")
	assert.Empty(t, merge(edited(notes, "")))
	assert.Equal(t, "one", merge(edited(notes, "one")), "the same words may be typed anew")

	withoutHistory := review.Notes{}
	withoutHistory.Merge(at.Now, &review.Workbook{Written: notes})
	assert.Equal(t, "one", withoutHistory["f"].Cells[2])
}
