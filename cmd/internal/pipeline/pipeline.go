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
	// Tool is the version of the program.
	Tool string
	// Owner is the file name of the config that the reports belong to. It is empty if anything may replace them.
	Owner string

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
	// Abort, if set, must end the process. It is called a moment after the context ends, unless the
	// history or the reports are being replaced by then.
	Abort func()
}

// Run does the job, and returns the audit's verdict.
//
// The steps are in an order that a kill cannot harm. The history is committed only
// after the alerts are sent, so no news is lost. The old reports are replaced only
// after that, when the history holds the notes that they had.
func Run(ctx context.Context, job Job) (result.Status, error) {
	r := &run{Job: job}
	defer r.close()
	forbidAbort := r.allowAbort(ctx)
	if err := r.prepare(); err != nil {
		return "", err
	}

	audited, err := r.audit(ctx)
	if err != nil {
		return "", err
	}
	reviewed, err := r.applyReviews(audited)
	if err != nil {
		return "", err
	}
	compared, err := r.compareWithPast(reviewed)
	if err != nil {
		return "", err
	}
	complete, err := r.addEvidence(compared)
	if err != nil {
		return "", err
	}
	v, err := r.writeDrafts(ctx, complete)
	if err != nil {
		return "", err
	}
	r.printRefusals(v)

	sendErrs, err := r.sendAlerts(ctx, v)
	if err != nil {
		return "", err
	}
	printErr := r.Print(v)
	if err := r.takeLateEdits(ctx, complete); err != nil {
		return "", err
	}
	if err := forbidAbort(); err != nil {
		return "", err
	}

	// In a quiet run the output is the alert, and news that nobody was told must stay new.
	newsIsLost := r.Quiet && printErr != nil
	if r.store != nil && !newsIsLost {
		if err := r.store.Commit(); err != nil {
			return "", err
		}
	}
	publishErr := r.publish()
	return v.Outcome, errors.Join(publishErr, errors.Join(sendErrs...), printErr)
}

// run is a job, and what it has opened.
type run struct {
	Job
	store *history.Store // nil without a history
	past  news.Past
	scope news.Scope

	givenWorkbooks []*review.Workbook
	// readWorkbooks has the state of each workbook in the reports folder when it was read, by its path.
	readWorkbooks map[string]fileState
	notes         review.Notes
	noteKeys      review.Keys

	files  []output.File
	drafts *output.Batch
}

// prepare finds whatever would make the run fail, before anything is fetched.
func (r *run) prepare() error {
	if err := r.readGivenWorkbooks(); err != nil {
		return err
	}
	if err := r.prepareFolder(); err != nil {
		return err
	}
	if r.HistoryPath == "" {
		return nil
	}
	return r.openHistory()
}

func (r *run) close() {
	if r.drafts != nil {
		r.drafts.Discard()
	}
	if r.store != nil {
		r.store.Close()
	}
}

func (r *run) audit(ctx context.Context) (*result.Report, error) {
	past, err := r.pastForChecks()
	if err != nil {
		return nil, err
	}
	options := audit.Options{Fetch: &r.Config.Fetch, Now: r.Now, Tool: r.Tool, Past: past}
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
	if err != nil {
		return nil, err
	}
	report.Title = r.Config.Reports.Title
	report.Logo = r.Config.Reports.Logo
	return report, nil
}
