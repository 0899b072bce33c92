package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/report/output"
)

type fixCommand struct {
	target         config.Flags
	configPath     string
	asPatch, write bool
}

func newFixCommand() *cobra.Command {
	c := &fixCommand{}
	cmd := &cobra.Command{
		Use:   "fix TARGET",
		Short: "Print the robots.txt repaired to meet the policy",
		Long: `Print the robots.txt of a site or a file, with the few added lines that make the policy
hold, after proving that they change nothing else. The exit code is 1 if part of the
policy is beyond robots.txt, and 2 if the policy cannot be met at all.`,
		Example: `  robotsaudit fix example.com --blocked /private > robots.txt
  robotsaudit fix public/robots.txt --policy no-ai-training --write
  robotsaudit fix shop.example.com --config robotsaudit.yaml --diff`,
		Args: argumentCount(1, 1),
		RunE: c.execute,
	}
	addPolicyFlags(cmd, &c.target)
	addCandidateFlags(cmd, &c.target)
	flags := cmd.Flags()
	flags.StringVar(&c.configPath, "config", "", "take the site's policy from this config `FILE`")
	flags.BoolVar(&c.asPatch, "diff", false, "print a patch in place of the whole file")
	flags.BoolVar(&c.write, "write", false, "replace the local file")
	return cmd
}

func (c *fixCommand) execute(cmd *cobra.Command, args []string) error {
	cfg, site, err := c.loadSite(cmd, args[0])
	if err != nil {
		return err
	}
	if c.write {
		isStdin := args[0] == config.Stdin || c.target.RobotsFile == config.Stdin
		if err := checkWritable(site, isStdin); err != nil {
			return err
		}
	}
	fixed, err := audit.Fix(cmd.Context(), &cfg.Policy, site, audit.Options{Fetch: &cfg.Fetch})
	if err != nil {
		return fmt.Errorf("%s was not repaired: %w", site.Name(), err)
	}

	err = c.output(cmd, site, fixed)
	for _, note := range fixed.Notes {
		notef(cmd, "%s", note)
	}
	if err == nil && fixed.Unmet {
		return exitFailed
	}
	return err
}

// loadSite returns the target with its policy, which comes from the flags or from a config.
func (c *fixCommand) loadSite(cmd *cobra.Command, target string) (*config.Config, *policy.Site, error) {
	fromFlags, err := loadTargets(cmd, c.target, target)
	if err != nil {
		return nil, nil, err
	}
	if c.configPath == "" {
		return fromFlags, fromFlags.Sites[0], nil
	}
	if c.target.HasPolicy() {
		return nil, nil, errors.New("--config gives the policy, " +
			"so --policy, --blocked, --allowed, --urls and --sitemap do not go with it")
	}

	cfg, err := config.Load(c.configPath)
	if err != nil {
		return nil, nil, err
	}
	site, err := cfg.WithPolicy(fromFlags.Sites[0])
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", c.configPath, err)
	}
	if c.target.Timeout != "" {
		cfg.Fetch.Timeout = fromFlags.Fetch.Timeout
	}
	if c.target.CAFile != "" {
		cfg.Fetch.Roots = fromFlags.Fetch.Roots
	}
	return cfg, site, nil
}

func checkWritable(site *policy.Site, isStdin bool) error {
	if site.LocalFile == nil || isStdin {
		return fmt.Errorf("--write needs a local file, and %s is none; send the output to a file with > instead",
			site.Name())
	}
	if check.IsHTML(site.LocalFile.Text) {
		return fmt.Errorf("%s is a web page or a template, not a robots.txt, and was left as it is; "+
			"name the file that is served", site.LocalFile.Path)
	}
	return nil
}

func (c *fixCommand) output(cmd *cobra.Command, site *policy.Site, fixed *audit.Fixed) error {
	if c.write {
		if err := writeFixed(cmd, site.LocalFile.Path, fixed); err != nil {
			return err
		}
	}
	switch {
	case c.asPatch:
		return printFile(cmd, patchFor(site, fixed))
	case c.write:
		return nil
	}
	return printFile(cmd, fixed.After)
}

func patchFor(site *policy.Site, fixed *audit.Fixed) string {
	name := "robots.txt"
	if site.LocalFile != nil && site.LocalFile.Path != "" {
		name = filepath.ToSlash(site.LocalFile.Path)
	}
	return string(diff.Diff(name, []byte(fixed.Before), name, []byte(fixed.After)))
}

func writeFixed(cmd *cobra.Command, path string, fixed *audit.Fixed) error {
	if fixed.After == fixed.Before {
		notef(cmd, "%s needs no change.", path)
		return nil
	}
	if err := output.WriteFile(path, []byte(fixed.After)); err != nil {
		return err
	}
	notef(cmd, "Repaired %s.", path)
	return nil
}
