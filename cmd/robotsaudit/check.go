package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

func newCheck() *cobra.Command {
	var (
		job   job
		flags config.Flags
	)
	cmd := &cobra.Command{
		Use:   "check TARGET...",
		Short: "Audit sites or files without a config, and say GO or NO-GO",
		Long:  "Audit sites or files without a config, and say GO or NO-GO.\nA TARGET is a site, a local robots.txt, or - for standard input.",
		Example: `  robotsaudit check example.com --blocked /private
  robotsaudit check build/robots.txt --format junit
  robotsaudit check www.example.com --policy launch --connect-to 203.0.113.7`,
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			formats, err := report.Choose(job.formatNames)
			if err != nil {
				return err
			}
			if job.out == "" && (len(formats) > 1 || len(formats) == 1 && !formats[0].IsText) {
				return fmt.Errorf("--format %s cannot go to standard output; add --out FOLDER", strings.Join(job.formatNames, ","))
			}
			cfg, err := loadTargets(cmd, flags, args...)
			if err != nil {
				return err
			}
			job.show = func(r *audit.Report) error {
				out := terminal.New(cmd.OutOrStdout())
				if job.out != "" || formats == nil {
					out.Checklist(r)
					return flush(out)
				}
				err := formats[0].Write(out, r)
				return cmp.Or(flush(out), err)
			}
			return job.run(cmd, cfg, time.Now())
		},
	}
	addPolicyFlags(cmd, &flags)
	addReachFlags(cmd, &flags)
	job.addOutputFlags(cmd, "write report files in this `FOLDER`; without it, one text format goes to standard output")
	job.failOn.add(cmd)
	return cmd
}
