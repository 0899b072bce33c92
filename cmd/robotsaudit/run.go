package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
)

func newRun() *cobra.Command {
	var (
		job           job
		sites, labels []string
		noHistory     bool
	)
	cmd := &cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Audit the portfolio, and write the workbook and the web page",
		Example: `  robotsaudit run
  robotsaudit run clients.yaml --quiet --split-by client
  robotsaudit run --label client=Acme --format json`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, path, err := loadConfig(args)
			if err != nil {
				return err
			}
			if err := cfg.Select(sites, labels); err != nil {
				return err
			}
			if noHistory && job.historyPath != "" {
				return errors.New("--history and --no-history contradict each other; give one")
			} else if !noHistory && job.historyPath == "" {
				job.historyPath = history.PathFor(path)
			}
			job.out = cmp.Or(job.out, filepath.Join(filepath.Dir(path), defaultOut))
			job.show = func(r *audit.Report) error { return job.summarise(cmd, r) }
			if !job.quiet {
				tellHints(cmd, cfg)
			}
			return job.run(cmd, cfg, time.Now())
		},
	}
	job.addOutputFlags(cmd, "write the reports in this `FOLDER` (default \"reports\", beside the config)")
	job.failOn.add(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&sites, "site", nil, "audit only this `SITE`; * matches any text")
	flags.StringArrayVar(&labels, "label", nil, "audit only sites with this `NAME=VALUE`")
	flags.StringVar(&job.splitBy, "split-by", "", "also write reports for outsiders, one for each value of this `LABEL`")
	flags.StringArrayVar(&job.noteFiles, "notes", nil, "also take reviewers' notes from this `WORKBOOK`")
	flags.StringVar(&job.historyPath, "history", "", "keep the history in this `FILE` (default NAME.history.db, beside NAME.yaml)")
	flags.BoolVar(&noHistory, "no-history", false, "neither read nor write the history")
	flags.BoolVarP(&job.quiet, "quiet", "q", false, "print only what is new, worse, resolved or changed")
	return cmd
}

const defaultOut = "reports"

func tellHints(cmd *cobra.Command, cfg *config.Config) {
	for _, hint := range cfg.Hints {
		tell(cmd, "%s", hint)
	}
}
