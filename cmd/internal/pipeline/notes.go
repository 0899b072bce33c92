package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

func (r *run) readGivenWorkbooks() error {
	for _, path := range r.NoteFiles {
		notes, err := workbook.ReadNotes(path)
		if err != nil {
			return fmt.Errorf("the notes in %s cannot be read: %w", path, err)
		}
		r.printWarnings(path, notes)
		r.givenWorkbooks = append(r.givenWorkbooks, notes)
	}
	return nil
}

// mergeNotes returns the stored notes with what reviewers have typed since, and adds that to the uncommitted history.
func (r *run) mergeNotes() (review.Notes, error) {
	workbooks := slices.Concat(r.readEarlierWorkbooks(), r.givenWorkbooks)
	if r.store == nil {
		return review.Merge(nil, r.Now, workbooks...), nil
	}
	stored, err := r.store.Notes()
	if err != nil {
		return nil, err
	}
	notes := review.Merge(stored, r.Now, workbooks...)
	return notes, r.store.SaveNotes(notes)
}

// readEarlierWorkbooks reads those in the reports folder. That happens after the
// audit, so that a workbook which is saved during the audit counts.
func (r *run) readEarlierWorkbooks() []*review.Workbook {
	if r.OutDir == "" {
		return nil
	}
	var workbooks []*review.Workbook
	for _, partial := range []bool{false, true} {
		path := report.Workbook.Path(r.OutDir, partial)
		// The other workbook stays as it is, so its problems can wait for a run of its own kind.
		isOwn := partial == r.Config.Partial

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

func (r *run) printWarnings(path string, notes *review.Workbook) {
	for _, warning := range notes.Warnings {
		terminal.Notef(r.Stderr, "%s: %s.", path, warning)
	}
}
