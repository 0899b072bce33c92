package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// loadGate returns the part of the config that the targets stand for, with what the flags change in it.
func (c *checkCommand) loadGate(cmd *cobra.Command, targets []string) (*config.Config, error) {
	flags := c.target
	namesServer := flags.ConnectTo != "" || flags.BasicAuth != "" || len(flags.Headers) > 0
	switch {
	case flags.HasPolicy() || len(flags.Agents)+len(flags.Except) > 0:
		return nil, errors.New("--config gives the policy, " +
			"so --policy, --blocked, --allowed, --urls, --sitemap, --agent and --except do not go with it")
	case len(targets) == 0 && (namesServer || flags.RobotsFile != ""):
		return nil, errors.New("--robots-file, --connect-to, --header and --basic-auth need a site; " +
			"give it as the target")
	}

	gate := config.Gate{Online: c.online || namesServer, Timeout: flags.Timeout, CAFile: flags.CAFile}
	if len(targets) > 0 {
		fromFlags, err := loadTargets(cmd, flags, targets...)
		if err != nil {
			return nil, err
		}
		gate.Targets = fromFlags.Sites
	}
	cfg, err := config.LoadGate(c.configPath, gate)
	if err != nil {
		return nil, err
	}
	printHints(cmd, cfg)
	if len(targets) == 0 && len(cfg.FilteredOut) > 0 {
		noteSitesWithoutFile(cmd, cfg)
	}
	return cfg, nil
}

func noteSitesWithoutFile(cmd *cobra.Command, cfg *config.Config) {
	names := make([]string, len(cfg.FilteredOut))
	for i, site := range cfg.FilteredOut {
		names[i] = site.Name()
	}
	notef(cmd, "Not checked, because the config names no robots_file for them: %s.", words.List(names))
}
