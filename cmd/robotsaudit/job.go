package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const defaultOutDir = "reports"

// jobFlags are the flags of the commands that run a whole audit.
type jobFlags struct {
	outDir      string
	formatNames []string
	failOn      string
	splitBy     string
}

func (f *jobFlags) addOutputFlags(cmd *cobra.Command, outUsage string) {
	formats := report.FormatNames()
	cmd.Flags().StringVarP(&f.outDir, "out", "o", "", outUsage+"; - for standard output")
	cmd.Flags().StringSliceVar(&f.formatNames, "format", nil,
		"write these `FORMATS`: "+strings.Join(formats, ", ")+" (default xlsx,html)")
	completeWith(cmd, "format", formats...)
}

// The values of --fail-on.
const (
	failOnError   = "error"
	failOnWarning = "warning"
	failOnNever   = "never"
)

var failOnValues = []string{failOnError, failOnWarning, failOnNever}

func (f *jobFlags) addFailOnFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.failOn, "fail-on", failOnError, "exit 1 or 3 from this `LEVEL`: error, warning or never")
	completeWith(cmd, "fail-on", failOnValues...)
}

// failOnSeverity returns what decides between go and no-go. "never" changes only the exit code.
func (f *jobFlags) failOnSeverity() (result.Severity, error) {
	switch value := strings.ToLower(f.failOn); value {
	case failOnError, failOnNever:
		return result.Error, nil
	case failOnWarning:
		return result.Warning, nil
	default:
		advice := words.Suggest(value, failOnValues)
		return 0, fmt.Errorf("--fail-on %s is not a level; %s", words.Quote(f.failOn), advice)
	}
}

// run completes the job from the flags, and runs it. Its error gives the exit code.
func (f *jobFlags) run(cmd *cobra.Command, job pipeline.Job) error {
	if err := f.applyTo(cmd, &job); err != nil {
		return err
	}
	job.Stderr = cmd.ErrOrStderr()
	job.Tool = buildVersion()
	job.Abort = exitInterrupted

	ctx, stop := interruptible(cmd)
	defer stop()
	go keepMemoryBudget(ctx, len(job.Config.Sites))
	verdict, err := pipeline.Run(ctx, job)
	if err != nil {
		return err
	}
	if strings.EqualFold(f.failOn, failOnNever) {
		return nil
	}
	return exitFor(verdict)
}

func (f *jobFlags) applyTo(cmd *cobra.Command, job *pipeline.Job) error {
	var err error
	job.Config.FailOn, err = f.failOnSeverity()
	if err != nil {
		return err
	}
	to, err := f.destination()
	if err != nil {
		return err
	}
	job.OutDir = to.dir
	job.Formats = to.files
	if to.stdout != nil {
		job.Print = func(v *view.Report) error { return printFormat(cmd, v, to.stdout) }
	}
	if f.splitBy == "" {
		return nil
	}
	if to.dir == "" {
		return errors.New("--split-by writes files, and this run writes none; give --out FOLDER and --format xlsx")
	}
	job.Config.SplitBy = strings.ToLower(f.splitBy)
	if err := job.Config.CheckLabel(job.Config.SplitBy); err != nil {
		return fmt.Errorf("--split-by: %w", err)
	}
	return nil
}

func printSummary(cmd *cobra.Command, v *view.Report) error {
	return printWith(cmd, func(out terminal.Printer) { out.Summary(v) })
}

func printFormat(cmd *cobra.Command, v *view.Report, format *report.Format) error {
	var formatErr error
	streamErr := printWith(cmd, func(out terminal.Printer) { formatErr = format.Write(out, v) })
	return cmp.Or(streamErr, formatErr)
}
