package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/demo"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/view"
)

type demoCommand struct{ jobFlags }

func newDemoCommand() *cobra.Command {
	c := &demoCommand{jobFlags{failOn: failOnNever}}
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Audit a sample portfolio on this machine, and write its reports",
		Args:  argumentCount(0, 0),
		RunE:  c.execute,
	}
	c.addOutputFlags(cmd,
		"write the reports in this `FOLDER` (default \"reports\", or \"demo-reports\" beside a real config)")
	return cmd
}

func (c *demoCommand) execute(cmd *cobra.Command, _ []string) error {
	if c.outDir == "" {
		c.outDir = defaultDemoDir()
	}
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

	today := pipeline.Job{
		Config:      portfolio.Config,
		Now:         now(),
		HistoryPath: filepath.Join(scratch, "history.db"),
		Print:       func(v *view.Report) error { return printSummary(cmd, v) },
	}
	if err := auditPastDays(cmd, portfolio, today); err != nil {
		return err
	}
	portfolio.SetDaysAgo(0)
	if err := portfolio.AddLogs(scratch, today.Now); err != nil {
		return err
	}
	return c.run(cmd, today)
}

// defaultDemoDir keeps the demo out of a folder that holds real reports.
func defaultDemoDir() string {
	if _, err := os.Stat(defaultConfig); err == nil {
		return "demo-reports"
	}
	return defaultOutDir
}

// auditPastDays fills the history without any output, so that today's reports show changes.
func auditPastDays(cmd *cobra.Command, portfolio *demo.Portfolio, today pipeline.Job) error {
	noFiles := jobFlags{failOn: failOnNever}
	for daysAgo := demo.Days; daysAgo > 0; daysAgo-- {
		portfolio.SetDaysAgo(daysAgo)
		job := today
		job.Now = today.Now.AddDate(0, 0, -daysAgo)
		job.Quiet = true
		job.Print = func(*view.Report) error { return nil }
		if err := noFiles.run(cmd, job); err != nil {
			return err
		}
	}
	return nil
}
