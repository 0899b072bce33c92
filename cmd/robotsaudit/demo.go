package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/demo"
)

func newDemo() *cobra.Command {
	job := job{failOn: "never"}
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Audit a sample portfolio on this machine, and write its reports",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := os.Stat(defaultConfig); err == nil {
				job.out = cmp.Or(job.out, "demo-reports") // "reports" holds real ones
			}
			job.out = cmp.Or(job.out, defaultOut)
			job.show = func(r *audit.Report) error { return job.summarise(cmd, r) }
			return runDemo(cmd, job)
		},
	}
	job.addOutputFlags(cmd, "write the reports in this `FOLDER` (default \"reports\", or \"demo-reports\" beside a real config)")
	return cmd
}

// runDemo audits the past week unseen, so that today's reports show changes.
func runDemo(cmd *cobra.Command, today job) error {
	portfolio, err := demo.Start()
	if err != nil {
		return err
	}
	defer portfolio.Close()
	scratch, err := os.MkdirTemp("", "robotsaudit-demo")
	if err != nil {
		return fmt.Errorf("the demo needs a temporary folder: %w", err)
	}
	defer os.RemoveAll(scratch)
	today.historyPath = filepath.Join(scratch, "history.db")

	now := time.Now()
	for daysAgo := demo.Days; daysAgo > 0; daysAgo-- {
		portfolio.Rewind(daysAgo)
		past := job{historyPath: today.historyPath, failOn: today.failOn, quiet: true, show: func(*audit.Report) error { return nil }}
		if err := past.run(cmd, portfolio.Config, now.AddDate(0, 0, -daysAgo)); err != nil {
			return err
		}
	}
	portfolio.Rewind(0)
	return today.run(cmd, portfolio.Config, now)
}
