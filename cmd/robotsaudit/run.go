package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// runCommand is "run", and also "report", which differs only in that it leaves the news.
type runCommand struct {
	jobFlags
	portfolioFlags
	periodFlags
	leavesNews bool
	noteFiles  []string
	noHistory  bool
	quiet      bool
}

func newRunCommand() *cobra.Command {
	c := &runCommand{}
	return c.attachTo(&cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Audit the portfolio, send the alerts, and write the workbook and the web page",
		Example: `  robotsaudit run
  robotsaudit run clients.yaml --quiet --split-by client
  robotsaudit run --label client=Acme --format json`,
	})
}

func newReportCommand() *cobra.Command {
	c := &runCommand{leavesNews: true}
	return c.attachTo(&cobra.Command{
		Use:   "report [CONFIG]",
		Short: "Audit the portfolio and write the reports, but send no alert",
		Long: `Audit the portfolio and write the reports, but send no alert. What is new stays new for the
next "run". Reviewers' notes are kept as usual.`,
		Example: `  robotsaudit report --since 30d
  robotsaudit report --site shop.example.com`,
	})
}

func (c *runCommand) attachTo(cmd *cobra.Command) *cobra.Command {
	cmd.Args = argumentCount(0, 1)
	cmd.RunE = c.execute
	c.addOutputFlags(cmd, "write the reports in this `FOLDER` (default \"reports\", beside the config)")
	c.addFailOnFlag(cmd)
	c.addPortfolioFlags(cmd, "audit")
	flags := cmd.Flags()
	flags.StringVar(&c.splitBy, "split-by", "", "also write a client report for each value of this `LABEL`")
	flags.StringArrayVar(&c.noteFiles, "notes", nil, "also take reviewers' notes from this `WORKBOOK`")
	c.addPeriodFlags(cmd, "7d")
	flags.BoolVar(&c.noHistory, "no-history", false, "neither read nor write the history")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print only the news since the last run")
	return cmd
}

func (c *runCommand) execute(cmd *cobra.Command, args []string) error {
	if c.noHistory && c.historyPath+c.since+c.until != "" {
		return errors.New("--no-history contradicts --history, --since and --until; leave it out")
	}
	configPath := configPathIn(args)
	job, err := c.newJob(cmd, configPath)
	if err != nil {
		return err
	}
	if !c.leavesNews {
		if err := job.Config.RequireChannelSecrets(); err != nil {
			return err
		}
	}
	if err := c.setPeriod(&job.Config.Reports); err != nil {
		return err
	}
	if c.noHistory {
		job.HistoryPath = ""
	}
	if c.outDir == "" {
		c.outDir = filepath.Join(filepath.Dir(configPath), defaultOutDir)
	}
	if !c.quiet {
		printHints(cmd, job.Config)
	}
	job.Owner = filepath.Base(configPath)
	job.NoteFiles = c.noteFiles
	job.LeavesNews = c.leavesNews
	job.Quiet = c.quiet
	job.Print = func(v *view.Report) error { return c.print(cmd, v) }
	return c.run(cmd, job)
}

func (c *runCommand) print(cmd *cobra.Command, v *view.Report) error {
	if !c.quiet {
		return printSummary(cmd, v)
	}
	return printWith(cmd, func(out terminal.Printer) { out.Events(news.Events(v.Report, result.LevelWarning)) })
}
