package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
)

// portfolioFlags are the flags of the commands that work on a config and its history.
type portfolioFlags struct {
	sites, labels []string
	historyPath   string
	live          bool
}

// addPortfolioFlags takes the verb for what the command does to a site.
func (f *portfolioFlags) addPortfolioFlags(cmd *cobra.Command, verb string) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.sites, "site", nil, verb+" only this `SITE`; * matches any text")
	flags.StringArrayVar(&f.labels, "label", nil, verb+" only sites with this `NAME=VALUE`")
	flags.BoolVar(&f.live, "live", false, "ignore every robots_file, and use the live sites")
	flags.StringVar(&f.historyPath, "history", "",
		"keep the history in this `FILE` (default NAME.history.db, beside NAME.yaml)")
}

// newJob returns a job for the sites that the flags pick.
func (f *portfolioFlags) newJob(cmd *cobra.Command, configPath string) (pipeline.Job, error) {
	cfg, err := loadConfig(configPath, f.live)
	if err != nil {
		return pipeline.Job{}, err
	}
	job := pipeline.Job{
		Config:      cfg,
		Now:         now(),
		HistoryPath: cmp.Or(f.historyPath, history.PathFor(configPath)),
		Stderr:      cmd.ErrOrStderr(),
	}
	return job, cfg.Select(f.sites, f.labels)
}
