package pipeline

import (
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// reportFiles returns the team's files, and then each client's.
func (r *run) reportFiles(v *view.Report) []output.File {
	if r.OutDir == "" {
		return nil
	}
	files := report.Files(v, r.OutDir, r.Formats)
	if r.Config.SplitBy == "" {
		return files
	}
	clientFiles := report.ClientFiles(v.Report, r.OutDir, r.Config.SplitBy)
	if !r.Quiet && !v.Partial {
		r.noteStaleFolders(clientFiles)
	}
	return append(files, clientFiles...)
}

func (r *run) noteStaleFolders(clientFiles []output.File) {
	stale := report.StaleFolders(clientFiles)
	if len(stale) > 0 {
		const message = "No site has these values any more, so their reports are out of date: %s."
		terminal.Notef(r.Stderr, message, words.List(stale))
	}
}

// publish puts the drafts in place of the old reports, and says so.
func (r *run) publish(drafts *output.Batch, files []output.File) error {
	copies, err := drafts.Publish(r.Now)
	if err != nil {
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
