package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/report"
)

func newFix() *cobra.Command {
	var (
		flags          config.Flags
		configPath     string
		asPatch, write bool
	)
	cmd := &cobra.Command{
		Use:   "fix TARGET",
		Short: "Print the robots.txt repaired to meet the policy",
		Long: `Print the robots.txt of a site or a file, with the few added lines that make the policy
hold, after proving that they change nothing else. The exit code is 1 if part of the
policy is beyond robots.txt, and 2 if the policy cannot be met at all.`,
		Example: `  robotsaudit fix example.com --blocked /private > robots.txt
  robotsaudit fix public/robots.txt --policy no-ai-training --write
  robotsaudit fix shop.example.com --config robotsaudit.yaml --diff`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, site, err := siteToFix(cmd, flags, configPath, args[0])
			if err != nil {
				return err
			}
			if write && (site.RobotsFile == "" || args[0] == config.Stdin || flags.RobotsFile == config.Stdin) {
				return fmt.Errorf("--write needs a local file, and %s is none; send the output to a file with > instead", site.Name())
			}
			if write && lint.IsHTML(site.RobotsText) {
				return fmt.Errorf("%s is a web page or a template, not a robots.txt, and was left as it is; name the file that is served", site.RobotsPath)
			}
			fixed, err := audit.Fix(cmd.Context(), cfg, site, time.Now())
			if err != nil {
				return fmt.Errorf("%s was not repaired: %w", site.Name(), err)
			}
			if write {
				err = writeFixed(cmd, site.RobotsPath, fixed)
			}
			if name := filepath.ToSlash(cmp.Or(site.RobotsPath, "robots.txt")); asPatch && err == nil {
				err = showFile(cmd, string(diff.Diff(name, []byte(fixed.Before), name, []byte(fixed.After))))
			} else if !write {
				err = showFile(cmd, fixed.After)
			}
			for _, note := range fixed.Notes {
				tell(cmd, "%s", note)
			}
			if err == nil && fixed.Unmet {
				return exitFailed
			}
			return err
		},
	}
	addPolicyFlags(cmd, &flags)
	addReachFlags(cmd, &flags)
	cmd.Flags().StringVar(&configPath, "config", "", "take the site's policy from this config `FILE`")
	cmd.Flags().BoolVar(&asPatch, "diff", false, "print a patch in place of the whole file")
	cmd.Flags().BoolVar(&write, "write", false, "replace the local file")
	return cmd
}

func siteToFix(cmd *cobra.Command, flags config.Flags, configPath, target string) (*config.Config, *config.Site, error) {
	cfg, err := loadTargets(cmd, flags, target)
	if err != nil {
		return nil, nil, err
	}
	if configPath == "" {
		return cfg, cfg.Sites[0], nil
	}
	if flags.HasPolicy() {
		return nil, nil, errors.New("--config gives the policy, so --policy, --blocked, --allowed, --urls and --sitemap do not go with it")
	}
	portfolio, _, err := loadConfig([]string{configPath})
	if err != nil {
		return nil, nil, err
	}
	site, err := portfolio.Entry(cfg.Sites[0])
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", configPath, err)
	}
	if flags.Timeout != "" {
		portfolio.Fetch.Timeout = cfg.Fetch.Timeout
	}
	portfolio.Fetch.Roots = cmp.Or(cfg.Fetch.Roots, portfolio.Fetch.Roots)
	return portfolio, site, nil
}

func writeFixed(cmd *cobra.Command, path string, fixed *audit.Fixed) error {
	if fixed.After == fixed.Before {
		tell(cmd, "%s needs no change.", path)
		return nil
	}
	// Replacing a link would leave the file that it points to as it was.
	file, err := filepath.EvalSymlinks(path)
	if err == nil {
		err = report.WriteFile(file, []byte(fixed.After))
	}
	if err == nil {
		tell(cmd, "Repaired %s.", path)
	}
	return err
}
