package pipeline

import (
	"context"
	"errors"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

// writeDrafts returns the view of the report, and writes its files without replacing any.
func (r *run) writeDrafts(ctx context.Context, complete *result.Report) (*view.Report, error) {
	if r.drafts != nil {
		r.drafts.Discard()
	}
	v := view.New(complete, r.notesForWorkbook(complete))
	r.files = r.reportFiles(v)
	var err error
	r.drafts, err = output.Stage(ctx, r.files)
	return v, err
}

// reportFiles returns the team's files, and then each client's.
func (r *run) reportFiles(v *view.Report) []output.File {
	if r.OutDir == "" {
		return nil
	}
	files := report.Files(v, r.OutDir, r.Formats)
	if r.store == nil && v.Partial && len(v.Notes) < len(r.notes) {
		keepWorkbookWithNotes(files)
	}
	if r.Config.SplitBy == "" {
		return files
	}
	clientFiles := report.ClientFiles(v.Report, r.OutDir, r.Config.SplitBy)
	if !r.Quiet && !v.Partial {
		r.noteStaleFolders(clientFiles)
	}
	return append(files, clientFiles...)
}

// keepWorkbookWithNotes makes a dated copy even of an untouched workbook, if it has notes. Without a history it
// may be the only place that has those on other sites.
func keepWorkbookWithNotes(files []output.File) {
	for i := range files {
		if files[i].Edited != nil {
			files[i].Edited = workbook.MayHaveNotes
		}
	}
}

func (r *run) noteStaleFolders(clientFiles []output.File) {
	stale := report.StaleFolders(clientFiles)
	if len(stale) > 0 {
		const message = "No site has these values any more, so their reports are out of date: %s."
		terminal.Notef(r.Stderr, message, words.List(stale))
	}
}

// publish puts the drafts in place of the old reports, and says so.
func (r *run) publish() error {
	files := r.files
	copies, err := r.drafts.Publish(r.Now)
	if err := errors.Join(err, r.claimFolder()); err != nil {
		return err
	}
	if r.Quiet || len(files) == 0 {
		return nil
	}
	for _, path := range copies {
		terminal.Notef(r.Stderr, "Kept the edited workbook as %s.", path)
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	terminal.Notef(r.Stderr, "Wrote %s.", words.List(paths))
	return nil
}
