package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func newValidateCommand() *cobra.Command {
	var live bool
	cmd := &cobra.Command{
		Use:   "validate [CONFIG]",
		Short: "Check a config and its site lists, without fetching anything",
		Args:  argumentCount(0, 1),
		RunE:  func(cmd *cobra.Command, args []string) error { return validate(cmd, configPathIn(args), live) },
	}
	cmd.Flags().BoolVar(&live, "live", false, "ignore every robots_file, as \"run --live\" does")
	return cmd
}

func validate(cmd *cobra.Command, path string, live bool) error {
	cfg, err := loadConfig(path, live)
	if err != nil {
		return err
	}
	printHints(cmd, cfg)
	if unset := cfg.UnsetVariables(); len(unset) > 0 {
		notef(cmd, "%s", unset)
		notef(cmd, `Set each such variable before "run", also where cron starts it. The config itself is valid.`)
	}
	err = printWith(cmd, func(out terminal.Printer) {
		sites := words.Count(len(cfg.Sites), "site")
		fmt.Fprintf(out, "%s lists %s. Its expectations cover:\n", words.Visible(path), sites)
		for _, coverage := range cfg.Coverage() {
			fmt.Fprintf(out, "  %13s  %s\n", words.Count(coverage.Sites, "site"), words.Visible(coverage.Label))
		}
		if n := cfg.NarrowedByApply; n > 0 {
			subject := words.Count(n, "site") + words.Plural(n, " has", " have")
			out.Line(subject + ` only the expectations from "apply", and not the default policy. ` +
				`To keep that too, add "policy: production" there.`)
		}
		if cfg.Skipped > 0 {
			out.Line(view.SkippedText(cfg.Skipped))
		}
		if private := slices.Sorted(maps.Keys(cfg.PrivateLabels)); private != nil {
			names := strings.Join(private, ", ")
			out.Line("These columns stay out of the reports: " + names + `. To show one, name it in "labels".`)
		}
	})
	if err != nil {
		return err
	}
	if rows := cfg.OpenRows(now()); len(rows) > 0 {
		notef(cmd, "%s", config.RowProblems(rows))
		notef(cmd, "Those rows cannot be audited, so a run would be unknown at best.")
		return exitUnknown
	}
	return nil
}
