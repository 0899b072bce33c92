package news

import (
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Move is a finding that has a new ID, because its expectation was edited.
type Move struct{ From, To string }

// subject is what a finding is about, by which it is recognised after an edit. Notes store its text.
type subject struct {
	target string // a digest of the site, the check and the target
	fault  string // a digest of the agents and rules at fault
}

func newSubject(site *result.Site, check, target, involves string) subject {
	return subject{
		target: result.NewSignature(site.HistoryKey(), check, target),
		fault:  result.NewSignature(involves),
	}
}

func subjectOf(site *result.Site, r *result.Result) subject {
	return newSubject(site, r.Check, r.Target, stateOf(r).Involves)
}

func (s subject) String() string { return s.target + " " + s.fault }

func parseSubject(text string) subject {
	target, fault, _ := strings.Cut(text, " ")
	return subject{target: target, fault: fault}
}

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
	results := byID(site.Results)
	ended := map[string]subject{}
	wasOpen := map[string]bool{}
	for _, f := range open {
		wasOpen[f.ID] = true
		if f.IsExpectation && results[f.ID] == nil {
			ended[f.ID] = newSubject(site, f.Check, f.Target, f.Involves)
		}
	}
	if len(ended) == 0 {
		return nil
	}
	started := map[string]subject{}
	for _, r := range results {
		if canMove(r) && !wasOpen[r.ID] {
			started[r.ID] = subjectOf(site, r)
		}
	}
	return pairSubjects(ended, started)
}

// FindNoteMoves is [FindMoves] for the findings that have notes, which no history may have seen. From is a note's key.
func FindNoteMoves(report *result.Report, notes review.Notes, keys review.Keys) []Move {
	ended := notesWithoutResult(report, notes, keys)
	if len(ended) == 0 {
		return nil
	}
	started := map[string]subject{}
	for i := range report.Sites {
		site := &report.Sites[i]
		for j := range site.Results {
			r := &site.Results[j]
			_, hasNote := notes[keys.Of(r.ID)]
			if canMove(r) && !hasNote {
				started[r.ID] = subjectOf(site, r)
			}
		}
	}
	return pairSubjects(ended, started)
}

// notesWithoutResult returns, by key, the subjects of the notes whose result is not in the report.
func notesWithoutResult(report *result.Report, notes review.Notes, keys review.Keys) map[string]subject {
	subjects := map[string]subject{}
	for key, note := range notes {
		if note.Subject != "" && note.Cells != (review.Cells{}) {
			subjects[key] = parseSubject(note.Subject)
		}
	}
	if len(subjects) == 0 {
		return nil
	}
	for i := range report.Sites {
		for _, r := range report.Sites[i].Results {
			delete(subjects, keys.Of(r.ID))
		}
	}
	return subjects
}

// canMove is false for a check's finding, whose ID no edit of an expectation changes.
func canMove(r *result.Result) bool { return r.Expectation != "" && r.IsFinding() }

// pairSubjects takes subjects by ID, and removes those that it pairs. Findings with
// the same fault go first, because two expectations can differ in their agents alone.
func pairSubjects(ended, started map[string]subject) []Move {
	sameFault := removePairs(ended, started, subject.String)
	sameTarget := removePairs(ended, started, func(s subject) string { return s.target })
	return append(sameFault, sameTarget...)
}

// removePairs takes out each old ID and new ID that alone share a key, and returns them as moves.
func removePairs(ended, started map[string]subject, keyOf func(subject) string) []Move {
	oldIDs := idsByKey(ended, keyOf)
	var moves []Move
	for key, newIDs := range idsByKey(started, keyOf) {
		if len(newIDs) == 1 && len(oldIDs[key]) == 1 {
			move := Move{From: oldIDs[key][0], To: newIDs[0]}
			moves = append(moves, move)
			delete(ended, move.From)
			delete(started, move.To)
		}
	}
	return moves
}

func idsByKey(subjects map[string]subject, keyOf func(subject) string) map[string][]string {
	ids := map[string][]string{}
	for id, s := range subjects {
		ids[keyOf(s)] = append(ids[keyOf(s)], id)
	}
	return ids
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
