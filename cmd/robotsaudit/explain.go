package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/report/manual"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CHECK|CRAWLER]",
		Short: "Describe a check, an expectation or a crawler, or list them all",
		Example: `  robotsaudit explain fused-groups
  robotsaudit explain GPTBot`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return manual.Topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: explain,
	}
}

func explain(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return printText(cmd, manual.Index())
	}
	name := strings.Join(args, " ") // some crawlers' names have spaces
	text, err := manual.Explain(name)
	if err != nil {
		return err
	}
	return printText(cmd, text)
}
