package main

import (
	"errors"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

type runCommand struct {
	jobFlags
	sites, labels []string
	noteFiles     []string
	historyPath   string
	noHistory     bool
	live          bool
	quiet         bool
}

func newRunCommand() *cobra.Command {
	c := &runCommand{}
	cmd := &cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Audit the portfolio, and write the workbook and the web page",
		Example: `  robotsaudit run
  robotsaudit run clients.yaml --quiet --split-by client
  robotsaudit run --label client=Acme --format json`,
		Args: argumentCount(0, 1),
		RunE: c.execute,
	}
	c.addOutputFlags(cmd, "write the reports in this `FOLDER` (default \"reports\", beside the config)")
	c.addFailOnFlag(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&c.sites, "site", nil, "audit only this `SITE`; * matches any text")
	flags.StringArrayVar(&c.labels, "label", nil, "audit only sites with this `NAME=VALUE`")
	flags.StringVar(&c.splitBy, "split-by", "", "also write reports for outsiders, one for each value of this `LABEL`")
	flags.StringArrayVar(&c.noteFiles, "notes", nil, "also take reviewers' notes from this `WORKBOOK`")
	flags.StringVar(&c.historyPath, "history", "",
		"keep the history in this `FILE` (default NAME.history.db, beside NAME.yaml)")
	flags.BoolVar(&c.noHistory, "no-history", false, "neither read nor write the history")
	flags.BoolVar(&c.live, "live", false, "ignore every robots_file, and audit the live sites")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print only what is new, worse, resolved or changed")
	return cmd
}

func (c *runCommand) execute(cmd *cobra.Command, args []string) error {
	configPath := configPathIn(args)
	cfg, err := loadConfig(configPath, c.live)
	if err != nil {
		return err
	}
	if err := cfg.RequireChannelSecrets(); err != nil {
		return err
	}
	if err := cfg.Select(c.sites, c.labels); err != nil {
		return err
	}
	if c.noHistory && c.historyPath != "" {
		return errors.New("--history and --no-history contradict each other; give one")
	}
	if !c.noHistory && c.historyPath == "" {
		c.historyPath = history.PathFor(configPath)
	}
	if c.outDir == "" {
		c.outDir = filepath.Join(filepath.Dir(configPath), defaultOutDir)
	}
	if !c.quiet {
		printHints(cmd, cfg)
	}
	return c.run(cmd, pipeline.Job{
		Config:      cfg,
		Now:         time.Now(),
		NoteFiles:   c.noteFiles,
		HistoryPath: c.historyPath,
		Quiet:       c.quiet,
		Print:       func(v *view.Report) error { return c.print(cmd, v) },
	})
}

func (c *runCommand) print(cmd *cobra.Command, v *view.Report) error {
	if !c.quiet {
		return printSummary(cmd, v)
	}
	return printWith(cmd, func(out terminal.Printer) { out.Events(news.Events(v.Report)) })
}
