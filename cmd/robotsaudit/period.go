package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
)

// periodFlags choose the period to look back on.
type periodFlags struct{ since, until string }

func (f *periodFlags) addPeriodFlags(cmd *cobra.Command, defaultStart string) {
	flags := cmd.Flags()
	flags.StringVar(&f.since, "since", "", "start the period at this `TIME`: 30d, or a date (default "+defaultStart+")")
	flags.StringVar(&f.until, "until", "", "end the period at this `TIME`, and not now")
}

func (f *periodFlags) setPeriod(reports *config.Reports) error {
	var err error
	if f.since != "" {
		reports.Since, err = config.ParseMoment(f.since)
		if err != nil {
			return fmt.Errorf("--since %w", err)
		}
	}
	if f.until != "" {
		reports.Until, err = config.ParseMoment(f.until)
		if err != nil {
			return fmt.Errorf("--until %w", err)
		}
	}
	return nil
}
