package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// runCommand is "run", and also "report", which differs only in that it leaves the news.
type runCommand struct {
	jobFlags
	portfolioFlags
	leavesNews   bool
	noteFiles    []string
	since, until string
	noHistory    bool
	quiet        bool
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
	flags.StringVar(&c.splitBy, "split-by", "", "also write reports for outsiders, one for each value of this `LABEL`")
	flags.StringArrayVar(&c.noteFiles, "notes", nil, "also take reviewers' notes from this `WORKBOOK`")
	flags.StringVar(&c.since, "since", "", "show what happened since this `TIME`: 30d, or a date (default 7d)")
	flags.StringVar(&c.until, "until", "", "end that period at this `TIME`, and not now")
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
	job.NoteFiles = c.noteFiles
	job.LeavesNews = c.leavesNews
	job.Quiet = c.quiet
	job.Print = func(v *view.Report) error { return c.print(cmd, v) }
	return c.run(cmd, job)
}

func (c *runCommand) setPeriod(reports *config.Reports) error {
	var err error
	if c.since != "" {
		reports.Since, err = config.ParseMoment(c.since)
		if err != nil {
			return fmt.Errorf("--since %w", err)
		}
	}
	if c.until != "" {
		reports.Until, err = config.ParseMoment(c.until)
		if err != nil {
			return fmt.Errorf("--until %w", err)
		}
	}
	return nil
}

func (c *runCommand) print(cmd *cobra.Command, v *view.Report) error {
	if !c.quiet {
		return printSummary(cmd, v)
	}
	return printWith(cmd, func(out terminal.Printer) { out.Events(news.Events(v.Report, result.LevelWarning)) })
}
