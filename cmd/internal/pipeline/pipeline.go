// Package pipeline takes one audit from its config to its published reports.
// The run, report, check and demo commands differ only in the [Job] that they give it.
package pipeline

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// Job says what to audit, and what to do with the result.
type Job struct {
	Config *config.Config
	Now    time.Time

	OutDir  string // empty for no files
	Formats []*report.Format
	// NoteFiles are workbooks to take reviewers' notes from, besides those in OutDir.
	NoteFiles   []string
	HistoryPath string // empty for no history
	// LeavesNews means that no alert is sent, and that the history takes nothing but reviewers' notes.
	LeavesNews bool

	// Print writes the result on standard output.
	Print func(*view.Report) error
	// Quiet means that Print writes only the news, and that Stderr gets only warnings.
	Quiet  bool
	Stderr io.Writer
}

// Run does the job, and returns the audit's verdict.
//
// The steps are in an order that a kill cannot harm. The history is committed only
// after the alerts are sent, so no news is lost. The old reports are replaced only
// after that, when the history holds the notes that they had.
func Run(ctx context.Context, job Job) (result.Status, error) {
	r := &run{Job: job}
	defer r.close()
	if err := r.prepare(); err != nil {
		return "", err
	}

	audited, err := r.audit(ctx)
	if err != nil {
		return "", err
	}
	compared, err := r.compareWithPast(audited)
	if err != nil {
		return "", err
	}
	notes, err := r.mergeNotes()
	if err != nil {
		return "", err
	}
	v := view.New(compared, notes)

	files := r.reportFiles(v)
	drafts, err := output.Stage(ctx, files)
	if err != nil {
		return "", err
	}
	defer drafts.Discard()

	sendErrs, err := r.sendAlerts(ctx, v)
	if err != nil {
		return "", err
	}
	printErr := r.Print(v)

	// In a quiet run the output is the alert, and news that nobody was told must stay new.
	newsIsLost := r.Quiet && printErr != nil
	if r.store != nil && !newsIsLost {
		if err := r.store.Commit(); err != nil {
			return "", err
		}
	}
	publishErr := r.publish(drafts, files)
	return v.Outcome, errors.Join(publishErr, errors.Join(sendErrs...), printErr)
}

// run is a job, and what it has opened.
type run struct {
	Job
	store          *history.Store // nil without a history
	past           news.Past
	scope          news.Scope
	givenWorkbooks []*review.Workbook
}

// prepare finds whatever would make the run fail, before anything is fetched.
func (r *run) prepare() error {
	if err := r.readGivenWorkbooks(); err != nil {
		return err
	}
	if r.OutDir != "" {
		if err := output.Prepare(r.OutDir); err != nil {
			return err
		}
	}
	if r.HistoryPath == "" {
		return nil
	}
	return r.openHistory()
}

func (r *run) close() {
	if r.store != nil {
		r.store.Close()
	}
}

func (r *run) audit(ctx context.Context) (*result.Report, error) {
	options := audit.Options{Fetch: &r.Config.Fetch, Now: r.Now}
	if r.store != nil {
		options.Past = r.scope.ForChecks(r.past)
	}
	if !r.Quiet {
		progress := terminal.NewProgress(r.Stderr, len(r.Config.Sites))
		defer progress.Erase()
		options.Progress = progress.Step
		options.URLProgress = progress.URLs
	}
	report, err := audit.Run(ctx, &r.Config.Policy, options)
	if errors.Is(err, result.ErrDamagedFile) {
		return nil, r.store.Explain(err)
	}
	return report, err
}
