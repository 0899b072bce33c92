package view

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// RowNotes says where the notes on a finding's members are shown. A group has one row,
// but reviewers may have typed something different on each member.
type RowNotes struct {
	// ID is that of the member whose note is in the row.
	ID string
	// Shared are the other members that have the same note, or none. An edit of the row is for them too.
	Shared []*result.Result
	// Separate are the members that have another note.
	Separate []*result.Result
}

// NotesOn puts the note that most members have in the finding's row.
func (v *Report) NotesOn(r *result.Result) RowNotes {
	members := v.Members(r)
	row := RowNotes{ID: v.withUsualNote(members).ID}
	inRow := []review.Cells{v.Notes[row.ID].Cells, {}}
	for _, member := range members {
		switch {
		case member.ID == row.ID:
		case slices.Contains(inRow, v.Notes[member.ID].Cells):
			row.Shared = append(row.Shared, member)
		default:
			row.Separate = append(row.Separate, member)
		}
	}
	return row
}

// withUsualNote returns the first member that has the most common note, or the first of all if none has a note.
func (v *Report) withUsualNote(members []*result.Result) *result.Result {
	uses := map[review.Cells]int{}
	for _, member := range members {
		uses[v.Notes[member.ID].Cells]++
	}
	delete(uses, review.Cells{})
	return slices.MaxFunc(members, func(a, b *result.Result) int {
		return uses[v.Notes[a.ID].Cells] - uses[v.Notes[b.ID].Cells]
	})
}

// ReviewOf returns what reviewers have typed on a finding, or on the first of its members that has a note.
// It may be nil.
func (v *Report) ReviewOf(r *result.Result) *result.Review {
	for _, member := range v.Members(r) {
		if member.Review != nil {
			return member.Review
		}
	}
	return nil
}
