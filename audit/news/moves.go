package news

import (
	"maps"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Move is a finding that has a new ID, because its expectation was edited.
type Move struct{ From, To string }

// FindMoves pairs each open finding whose expectation has gone with the new
// finding of the same site, check and target, where each has only the other to choose.
func FindMoves(past Past, report *result.Report) []Move {
	var moves []Move
	for i := range report.Sites {
		site := &report.Sites[i]
		moves = append(moves, movesOn(site, past.Open[site.HistoryKey()])...)
	}
	return moves
}

func movesOn(site *result.Site, open []Finding) []Move {
	if !slices.ContainsFunc(open, func(f Finding) bool { return f.IsExpectation }) {
		return nil
	}
	type subject struct{ check, target string }
	results := byID(site.Results)
	ended := map[subject][]string{}
	wasOpen := map[string]bool{}
	for _, f := range open {
		wasOpen[f.ID] = true
		if f.IsExpectation && results[f.ID] == nil {
			ended[subject{f.Check, f.Target}] = append(ended[subject{f.Check, f.Target}], f.ID)
		}
	}
	started := map[subject][]string{}
	for _, r := range results {
		if s := (subject{r.Check, r.Target}); ended[s] != nil && r.IsFinding() && !wasOpen[r.ID] {
			started[s] = append(started[s], r.ID)
		}
	}
	return pairOff(ended, started)
}

// FindNoteMoves is [FindMoves] for the findings that have notes, which no history may have seen. From is a note's key.
func FindNoteMoves(report *result.Report, notes review.Notes, keys review.Keys) []Move {
	orphans := map[string][]string{}
	for key, note := range notes {
		if note.Subject != "" && note.Cells != (review.Cells{}) {
			orphans[note.Subject] = append(orphans[note.Subject], key)
		}
	}
	if len(orphans) == 0 {
		return nil
	}
	started := map[string][]string{}
	for i := range report.Sites {
		site := &report.Sites[i]
		for j := range site.Results {
			r := &site.Results[j]
			subject, key := subjectOf(site, r), keys.Of(r.ID)
			if orphans[subject] == nil {
				continue
			}
			orphans[subject] = slices.DeleteFunc(orphans[subject], func(other string) bool { return other == key })
			if _, hasNote := notes[key]; r.IsFinding() && !hasNote {
				started[subject] = append(started[subject], r.ID)
			}
		}
	}
	return pairOff(orphans, started)
}

// pairOff returns a move for each subject that has exactly one old ID and one new one.
func pairOff[Subject comparable](ended, started map[Subject][]string) []Move {
	var moves []Move
	for subject, ids := range started {
		if len(ids) == 1 && len(ended[subject]) == 1 {
			moves = append(moves, Move{From: ended[subject][0], To: ids[0]})
		}
	}
	return moves
}

// WithMoves returns the past as if the findings had always had their new IDs.
func (p Past) WithMoves(moves []Move) Past {
	if len(moves) == 0 {
		return p
	}
	newIDs := make(map[string]string, len(moves))
	p.moved = make(map[string]bool, len(moves))
	for _, move := range moves {
		newIDs[move.From] = move.To
		p.moved[move.To] = true
	}
	p.Open = withNewIDs(p.Open, newIDs, func(f *Finding) *string { return &f.ID })
	p.Waivers = withNewIDs(p.Waivers, newIDs, func(w *Waiver) *string { return &w.ID })
	return p
}

// asksTheSame reports whether the same file must give the finding that it gave before.
func (c *comparison) asksTheSame(id, check string) bool {
	return judgesFileAlone(check) && !c.past.moved[id]
}

// recordMoves stores the site's moved waivers. It comes before they are applied, which may end one.
func (c *comparison) recordMoves(key string) {
	for _, waiver := range c.past.Waivers[key] {
		if c.past.moved[waiver.ID] {
			c.update.Waivers = append(c.update.Waivers, waiver)
		}
	}
}

func withNewIDs[T any](bySite map[string][]T, newIDs map[string]string, idOf func(*T) *string) map[string][]T {
	bySite = maps.Clone(bySite)
	for site, items := range bySite {
		items = slices.Clone(items)
		for i := range items {
			if id := idOf(&items[i]); newIDs[*id] != "" {
				*id = newIDs[*id]
			}
		}
		bySite[site] = items
	}
	return bySite
}
