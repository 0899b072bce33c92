package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

type checkCommand struct {
	jobFlags
	target config.Flags
}

func newCheckCommand() *cobra.Command {
	c := &checkCommand{}
	cmd := &cobra.Command{
		Use:   "check TARGET...",
		Short: "Audit sites or files without a config, and say GO or NO-GO",
		Long: `Audit sites or files without a config, and say GO or NO-GO.
A TARGET is a site, a local robots.txt, or - for standard input.`,
		Example: `  robotsaudit check example.com --blocked /private
  robotsaudit check build/robots.txt --format junit
  robotsaudit check www.example.com --policy launch --connect-to 203.0.113.7`,
		Args: argumentCount(1, anyNumber),
		RunE: c.execute,
	}
	addPolicyFlags(cmd, &c.target)
	addCandidateFlags(cmd, &c.target)
	c.addOutputFlags(cmd, "write report files in this `FOLDER`; without it, one text format goes to standard output")
	c.addFailOnFlag(cmd)
	return cmd
}

func (c *checkCommand) execute(cmd *cobra.Command, args []string) error {
	format, err := c.stdoutFormat()
	if err != nil {
		return err
	}
	cfg, err := loadTargets(cmd, c.target, args...)
	if err != nil {
		return err
	}
	return c.run(cmd, pipeline.Job{
		Config: cfg,
		Now:    time.Now(),
		Print:  func(v *view.Report) error { return printCheck(cmd, v, format) },
	})
}

// stdoutFormat returns the format that goes to standard output, or nil for the checklist.
func (c *checkCommand) stdoutFormat() (*report.Format, error) {
	formats, err := c.formats()
	if err != nil {
		return nil, err
	}
	if c.outDir != "" || len(formats) == 0 {
		return nil, nil
	}
	if len(formats) > 1 || !formats[0].IsText {
		names := strings.Join(c.formatNames, ",")
		return nil, fmt.Errorf("--format %s cannot go to standard output; add --out FOLDER", names)
	}
	return formats[0], nil
}

func printCheck(cmd *cobra.Command, v *view.Report, format *report.Format) error {
	if format == nil {
		return printWith(cmd, func(out terminal.Printer) { out.Checklist(v) })
	}
	var formatErr error
	streamErr := printWith(cmd, func(out terminal.Printer) { formatErr = format.Write(out, v) })
	return cmp.Or(streamErr, formatErr)
}
