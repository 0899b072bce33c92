package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

type baselineCommand struct {
	portfolioFlags
	clear bool
}

func newBaselineCommand() *cobra.Command {
	c := &baselineCommand{}
	cmd := &cobra.Command{
		Use:   "baseline [CONFIG]",
		Short: "Approve each site's robots.txt as it is now, and waive today's warnings",
		Long: `Approve each site's robots.txt as it is now, and waive today's warnings. Errors stay open.
From then on, a file that does something else has the finding "drift", until you approve it again.`,
		Example: `  robotsaudit baseline
  robotsaudit baseline --site shop.example.com`,
		Args: argumentCount(0, 1),
		RunE: c.execute,
	}
	c.addPortfolioFlags(cmd, "approve")
	cmd.Flags().BoolVar(&c.clear, "clear", false, "remove the baseline and its waivers")
	return cmd
}

func (c *baselineCommand) execute(cmd *cobra.Command, args []string) error {
	job, err := c.newJob(cmd, configPathIn(args))
	if err != nil {
		return err
	}
	if c.clear {
		return clearBaseline(cmd, job)
	}
	job.Abort = exitInterrupted
	ctx, stop := interruptible(cmd)
	defer stop()
	approval, err := pipeline.Approve(ctx, job)
	if err != nil {
		return err
	}
	if err := printWith(cmd, func(out terminal.Printer) { printApproval(out, approval) }); err != nil {
		return err
	}
	if approval.Sites == 0 {
		return exitUnknown
	}
	return nil
}

func printApproval(out terminal.Printer, a news.Approval) {
	fmt.Fprintf(out, "Approved the robots.txt of %s, and waived %s.\n",
		words.Count(a.Sites, "site"), words.Count(a.Warnings, "warning"))
	for _, drift := range a.Drifts {
		out.Line("Now approved on " + drift)
	}
	if len(a.Critical) > 0 {
		fmt.Fprintf(out, "Approved in spite of a critical error: %s. After the repair, approve again with --site.\n",
			words.List(a.Critical))
	}
	if a.Forbidden > 0 {
		fmt.Fprintf(out, "%s not waived, because \"waivers_from\" in the config allows no waivers from the baseline.\n",
			words.Count(a.Forbidden, "warning")+words.Plural(a.Forbidden, " was", " were"))
	}
	if a.Open > 0 {
		fmt.Fprintf(out, "%s %s open. \"robotsaudit report\" lists what a baseline cannot waive.\n",
			words.Count(a.Open, "finding"), words.Plural(a.Open, "stays", "stay"))
	}
	if len(a.Unseen) > 0 {
		fmt.Fprintf(out, "Not approved, because robots.txt could not be read: %s. Try again later, with --site.\n",
			words.List(a.Unseen))
	}
}

func clearBaseline(cmd *cobra.Command, job pipeline.Job) error {
	sites, err := pipeline.ClearBaseline(job)
	if err != nil {
		return err
	}
	return printWith(cmd, func(out terminal.Printer) {
		fmt.Fprintf(out, "Cleared the baseline of %s.\n", words.Count(sites, "site"))
	})
}
