package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/report/manual"
)

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CHECK|CRAWLER]",
		Short: "Describe a check, an expectation or a crawler, or list them all",
		Example: `  robotsaudit explain fused-groups
  robotsaudit explain GPTBot`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return manual.Topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return show(cmd, manual.Index())
			}
			// Some crawlers' names have spaces.
			text, err := manual.Explain(strings.Join(args, " "))
			if err != nil {
				return err
			}
			return show(cmd, text)
		},
	}
}
