package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

// job is one audit from start to finish. The run, check and demo commands each
// fill one in.
type job struct {
	out         string // empty for no files
	formatNames []string
	splitBy     string
	noteFiles   []string
	historyPath string // empty for no history
	failOn      gate
	quiet       bool
	show        func(*audit.Report) error

	formats []*report.Format
	store   *history.Store // nil without a history
	handed  []*review.Workbook
}

func (j *job) addOutputFlags(cmd *cobra.Command, outUsage string) {
	cmd.Flags().StringVarP(&j.out, "out", "o", "", outUsage)
	cmd.Flags().StringSliceVar(&j.formatNames, "format", nil, "write these `FORMATS`: "+strings.Join(report.Names(), ", ")+" (default xlsx,html)")
	complete(cmd, "format", report.Names()...)
}

// run takes the steps in an order that a kill cannot harm: the history is
// committed only after alerts are sent, and reports are replaced only after the
// history holds the notes that the old ones had.
func (j *job) run(cmd *cobra.Command, cfg *config.Config, now time.Time) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	go budgetMemory(ctx, len(cfg.Sites))
	threshold, binding, err := j.failOn.parse()
	if err != nil {
		return err
	}
	if err := j.prepare(cmd, cfg); err != nil {
		return err
	}
	if j.store != nil {
		defer j.store.Close()
	}

	r, err := j.audit(ctx, cmd, cfg, now)
	if err != nil {
		return err
	}
	if r.FailOn = threshold; j.splitBy != "" {
		r.NoteUnassigned(cfg, j.splitBy)
	}
	if err := j.remember(cmd, r, now); err != nil {
		return err
	}
	files := j.files(cmd, r)
	batch, err := report.Stage(ctx, files)
	if err != nil {
		return err
	}
	defer batch.Discard()
	undelivered := j.notify(ctx, cfg, r)
	if err := ctx.Err(); err != nil {
		return err
	}
	// News that nobody was told must stay new.
	unshown := j.show(r)
	if j.store != nil && (unshown == nil || !j.quiet) {
		if err := j.store.Commit(); err != nil {
			return err
		}
	}
	if err := errors.Join(j.publish(cmd, batch, files, now), undelivered, unshown); err != nil || !binding {
		return err
	}
	return exitFor(r.Verdict())
}

// prepare finds whatever would make the run fail, before anything is fetched.
func (j *job) prepare(cmd *cobra.Command, cfg *config.Config) (err error) {
	if j.formats, err = report.Choose(j.formatNames); err != nil {
		return err
	} else if j.formats == nil {
		j.formats = []*report.Format{report.Workbook, report.Page}
	}
	if j.splitBy = strings.ToLower(j.splitBy); j.splitBy != "" {
		if err := cfg.CheckLabel(j.splitBy); err != nil {
			return fmt.Errorf("--split-by: %w", err)
		}
	}
	for _, path := range j.noteFiles {
		notes, err := workbook.ReadNotes(path)
		if err != nil {
			return fmt.Errorf("the notes in %s cannot be read: %w", path, err)
		}
		j.handed = append(j.handed, notes)
		tellDoubts(cmd, path, notes)
	}
	if j.out != "" {
		if err := report.Prepare(j.out); err != nil {
			return err
		}
	}
	if j.historyPath != "" {
		j.store, err = history.Open(j.historyPath)
	}
	return err
}

func (j *job) audit(ctx context.Context, cmd *cobra.Command, cfg *config.Config, now time.Time) (*audit.Report, error) {
	watcher := cmd.ErrOrStderr()
	if j.quiet {
		watcher = io.Discard
	}
	step, stop := terminal.Progress(watcher, len(cfg.Sites))
	defer stop()
	return audit.Run(ctx, cfg, now, step)
}

func (j *job) files(cmd *cobra.Command, r *audit.Report) []report.File {
	if j.out == "" {
		return nil
	}
	files := report.Files(r, j.out, j.formats...)
	if j.splitBy != "" {
		parts := report.Split(r, j.out, j.splitBy)
		if stale := report.Stale(parts); len(stale) > 0 && !j.quiet && !r.Partial {
			tell(cmd, "No site has these values any more, so their reports are out of date: %s.", words.List(stale))
		}
		files = append(files, parts...)
	}
	return files
}

func (j *job) publish(cmd *cobra.Command, batch *report.Batch, files []report.File, now time.Time) error {
	copies, err := batch.Publish(now)
	if err != nil || j.quiet || files == nil {
		return err
	}
	for _, path := range copies {
		tell(cmd, "Kept the edited workbook as %s.", path)
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	tell(cmd, "Wrote %s.", words.List(paths))
	return nil
}

// summarise prints a portfolio's results or, if quiet, only the news.
func (j *job) summarise(cmd *cobra.Command, r *audit.Report) error {
	out := terminal.New(cmd.OutOrStdout())
	if j.quiet {
		out.News(r.News())
	} else {
		out.Summary(r)
	}
	return flush(out)
}
