package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

func newValidate() *cobra.Command {
	return &cobra.Command{
		Use:   "validate [CONFIG]",
		Short: "Check a config and its site lists, without fetching anything",
		Args:  arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, path, err := loadConfig(args)
			if err != nil {
				return err
			}
			tellHints(cmd, cfg)
			out := bufio.NewWriter(cmd.OutOrStdout())
			fmt.Fprintf(out, "%s lists %s. Its expectations cover:\n", words.Visible(path), words.Count(len(cfg.Sites), "site"))
			for _, c := range cfg.Coverage() {
				fmt.Fprintf(out, "  %13s  %s\n", words.Count(c.Sites, "site"), words.Visible(c.Label))
			}
			if err := flush(out); err != nil || len(cfg.Unreadable) == 0 {
				return err
			}
			tell(cmd, "%s\nThose rows cannot be audited, so a run would be unknown at best.", config.Problems(cfg.Unreadable))
			return exitUnknown
		},
	}
}
