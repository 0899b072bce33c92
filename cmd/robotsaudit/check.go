package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

type checkCommand struct {
	jobFlags
	target     config.Flags
	configPath string
	online     bool
}

func newCheckCommand() *cobra.Command {
	c := &checkCommand{}
	cmd := &cobra.Command{
		Use:   "check TARGET...",
		Short: "Audit sites or files, and say GO or NO-GO",
		Long: `Audit sites or files, and say GO or NO-GO. It sends no alert and keeps no history.
A TARGET is a site, a local robots.txt, or - for standard input.
With --config and no TARGET, every robots_file of that config is checked, offline.`,
		Example: `  robotsaudit check example.com --blocked /private
  robotsaudit check build/robots.txt --format junit
  robotsaudit check www.example.com --policy launch --connect-to 203.0.113.7
  robotsaudit check --config robotsaudit.yaml --format github`,
		Args: c.checkArguments,
		RunE: c.execute,
	}
	addPolicyFlags(cmd, &c.target)
	addCandidateFlags(cmd, &c.target)
	c.addOutputFlags(cmd, "also write report files in this `FOLDER`")
	c.addFailOnFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.configPath, "config", "", "take the sites, policies and waivers from this config `FILE`")
	flags.BoolVar(&c.online, "online", false, "with --config, also ask a site for what its file cannot show")
	return cmd
}

func (c *checkCommand) checkArguments(cmd *cobra.Command, args []string) error {
	if c.configPath != "" {
		return nil
	}
	return argumentCount(1, anyNumber)(cmd, args)
}

func (c *checkCommand) execute(cmd *cobra.Command, args []string) error {
	cfg, err := c.load(cmd, args)
	if err != nil {
		return err
	}
	return c.run(cmd, pipeline.Job{
		Config: cfg,
		Now:    now(),
		Print: func(v *view.Report) error {
			return printWith(cmd, func(out terminal.Printer) { out.Checklist(v) })
		},
	})
}

func (c *checkCommand) load(cmd *cobra.Command, targets []string) (*config.Config, error) {
	if c.configPath != "" {
		return c.loadGate(cmd, targets)
	}
	if c.online {
		return nil, errors.New("--online qualifies --config; without that, a site is always asked")
	}
	return loadTargets(cmd, c.target, targets...)
}
