package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

func (r *run) readGivenWorkbooks() error {
	for _, path := range r.NoteFiles {
		notes, err := workbook.ReadCopy(path)
		if err != nil {
			return fmt.Errorf("the notes in %s cannot be read: %w", path, err)
		}
		r.printWarnings(path, notes)
		r.givenWorkbooks = append(r.givenWorkbooks, notes)
	}
	return nil
}

// applyReviews merges what reviewers have typed, and returns the report with their notes and waivers.
func (r *run) applyReviews(audited *result.Report) (*result.Report, error) {
	if err := r.loadNotes(); err != nil {
		return nil, err
	}
	r.notes = review.Merge(r.notes, r.noteKeys, r.Now, slices.Concat(r.readEarlierWorkbooks(), r.givenWorkbooks)...)
	if err := r.followMoves(audited); err != nil {
		return nil, err
	}
	var reviewed *result.Report
	reviewed, r.notes = news.ApplyReviews(r.past, &r.Config.Policy, audited, r.notes, r.noteKeys)
	return reviewed, r.saveNotes()
}

func (r *run) loadNotes() (err error) {
	if r.store == nil {
		return nil
	}
	r.notes, err = r.store.Notes()
	if err != nil {
		return err
	}
	r.noteKeys, err = r.store.NoteKeys()
	return err
}

func (r *run) saveNotes() error {
	if r.store == nil {
		return nil
	}
	return r.store.SaveNotes(r.notes)
}

// followMoves lets a finding keep its past and its note when its expectation is edited.
func (r *run) followMoves(audited *result.Report) error {
	moves := news.FindMoves(r.past, audited)
	r.past = r.past.WithMoves(moves)
	if err := r.moveNotes(moves); err != nil {
		return err
	}
	return r.moveNotes(news.FindNoteMoves(audited, r.notes, r.noteKeys))
}

func (r *run) moveNotes(moves []news.Move) error {
	for _, move := range moves {
		key := r.noteKeys.Of(move.From)
		// The new ID may have a note from an earlier time, which an absent one must not hide.
		if r.notes[key].Cells == (review.Cells{}) && r.notes[r.noteKeys.Of(move.To)].Cells != (review.Cells{}) {
			continue
		}
		if r.store == nil {
			r.notes[move.To] = r.notes[key]
			delete(r.notes, key)
			continue
		}
		r.noteKeys[move.To] = key
		if err := r.store.SaveNoteKey(move.To, key); err != nil {
			return err
		}
	}
	return nil
}

// notesForWorkbook leaves out the notes on what the report does not show, because the workbook may be
// forwarded. Without a history, the whole portfolio's workbook is the only place to keep them.
func (r *run) notesForWorkbook(report *result.Report) review.Notes {
	if r.store == nil && !report.Partial {
		return r.notes
	}
	return r.notes.Of(report, r.noteKeys)
}

// takeLateEdits merges a workbook that was saved while the alerts were sent, and
// writes the drafts again. A waiver in it takes effect in the next run.
func (r *run) takeLateEdits(ctx context.Context, complete *result.Report) error {
	hasChanged := false
	for path, state := range r.readWorkbooks {
		hasChanged = hasChanged || stateOf(path) != state
	}
	if !hasChanged {
		return nil
	}
	r.notes = review.Merge(r.notes, r.noteKeys, r.Now, r.readEarlierWorkbooks()...)
	if err := r.saveNotes(); err != nil {
		return err
	}
	_, err := r.writeDrafts(ctx, complete)
	return err
}

// fileState changes when a file is saved. It is zero if there is none.
type fileState struct{ size, modified int64 }

func stateOf(path string) fileState {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}
	}
	return fileState{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// printRefusals says why a waiver has no effect. A quiet run says that once, so that cron does not mail it every night.
func (r *run) printRefusals(v *view.Report) {
	const maxShown = 10
	refused := slices.DeleteFunc(v.Refusals(), func(f result.Finding) bool {
		return r.Quiet && v.Notes[f.ID].Updated < r.Now.UnixNano()
	})
	for _, f := range refused[:min(len(refused), maxShown)] {
		terminal.Notef(r.Stderr, "%s This is about %s: %s.", f.Review.Refusal, f.Site.Title(), view.Heading(f.Result))
	}
	if omitted := len(refused) - maxShown; omitted > 0 {
		terminal.Notef(r.Stderr, "The workbook has %s like these.", words.Count(omitted, "more finding"))
	}
}

// readEarlierWorkbooks reads those in the reports folder. That happens after the
// audit, so that a workbook which is saved during the audit counts.
func (r *run) readEarlierWorkbooks() []*review.Workbook {
	if r.OutDir == "" {
		return nil
	}
	r.readWorkbooks = map[string]fileState{}
	workbooks := r.readReplacedWorkbooks()
	for _, partial := range []bool{false, true} {
		path := report.Workbook.Path(r.OutDir, partial)
		// The other workbook stays as it is, so its problems can wait for a run of its own kind.
		isOwn := partial == r.Config.Partial
		r.readWorkbooks[path] = stateOf(path)

		notes, err := workbook.ReadNotes(path)
		if err != nil {
			willBeReplaced := isOwn && slices.Contains(r.Formats, report.Workbook)
			if willBeReplaced && !errors.Is(err, fs.ErrNotExist) {
				terminal.Notef(
					r.Stderr,
					"No notes could be taken from %s, so it will be kept as a dated copy: %s.",
					path,
					err,
				)
			}
			continue
		}
		if isOwn {
			r.printWarnings(path, notes)
		}
		workbooks = append(workbooks, notes)
	}
	return workbooks
}

// readReplacedWorkbooks reads the dated copies that filtered runs have made since the last run
// without a filter. Without a history, only they have the notes that were typed in them.
func (r *run) readReplacedWorkbooks() []*review.Workbook {
	if r.store != nil {
		return nil
	}
	whole := stateOf(report.Workbook.Path(r.OutDir, false))
	var workbooks []*review.Workbook
	for _, path := range output.DatedCopies(report.Workbook.Path(r.OutDir, true)) {
		if stateOf(path).modified < whole.modified {
			continue
		}
		// One that cannot be read was reported when it was replaced.
		if notes, err := workbook.ReadNotes(path); err == nil {
			workbooks = append(workbooks, notes)
		}
	}
	return workbooks
}

func (r *run) printWarnings(path string, notes *review.Workbook) {
	for _, warning := range notes.Warnings {
		terminal.Notef(r.Stderr, "%s: %s.", path, warning)
	}
}
