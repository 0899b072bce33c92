package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/report/output"
)

type fixCommand struct {
	target         config.Flags
	configPath     string
	outputPath     string
	asPatch, write bool
}

func newFixCommand() *cobra.Command {
	c := &fixCommand{}
	cmd := &cobra.Command{
		Use:   "fix TARGET",
		Short: "Print the robots.txt repaired to meet the policy",
		Long: `Print the robots.txt of a site or a file, with the few added lines that make the policy
hold, after proving that they change nothing else. The exit code is 1 if the result still
has an error, as a site that is closed by "Disallow: /" does, and 2 if the policy cannot be
met at all.`,
		Example: `  robotsaudit fix example.com --blocked /private --output robots.txt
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
	flags.StringVar(&c.outputPath, "output", "", "write the repaired file to this `FILE`, which may be the input")
	flags.BoolVar(&c.write, "write", false, "replace the local file")
	return cmd
}

func (c *fixCommand) execute(cmd *cobra.Command, args []string) error {
	cfg, site, err := c.loadSite(cmd, args[0])
	if err != nil {
		return err
	}
	path, err := c.destination(cmd, site, args[0])
	if err != nil {
		return err
	}
	fixed, err := audit.Fix(cmd.Context(), &cfg.Policy, site, audit.Options{Fetch: &cfg.Fetch})
	if err != nil {
		return fmt.Errorf("%s was not repaired: %w", site.Name(), err)
	}

	err = c.output(cmd, site, path, fixed)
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

// destination returns the file to write, or "" for standard output.
func (c *fixCommand) destination(cmd *cobra.Command, site *policy.Site, target string) (string, error) {
	isStdin := target == config.Stdin || c.target.RobotsFile == config.Stdin
	isOnDisk := site.LocalFile != nil && !isStdin
	path := c.outputPath
	switch {
	case c.write && path != "":
		return "", errors.New("--write and --output both name the file to write; use one of them")
	case c.write && !isOnDisk:
		return "", fmt.Errorf("--write needs a local file, and %s is none; use --output FILE instead", site.Name())
	case c.write:
		path = site.LocalFile.Path
	case path == "-":
		path = ""
	}

	var input fs.FileInfo
	switch {
	case isStdin:
		input = statStream(cmd.InOrStdin())
	case isOnDisk:
		input = statPath(site.LocalFile.Path)
	}
	if isSameFile(input, statStream(cmd.OutOrStdout())) {
		return "", fmt.Errorf(
			"%s was not repaired: the output is sent to that same file, and the shell empties a file "+
				"after > before it is read; restore the file, and use --write or --output in place of >",
			site.LocalFile.Name,
		)
	}
	if isSameFile(input, statPath(path)) && check.IsHTML(site.LocalFile.Text) {
		return "", fmt.Errorf("%s is a web page or a template, not a robots.txt, and was left as it is; "+
			"name the file that is served", path)
	}
	return path, nil
}

// statPath returns nil if there is no such file.
func statPath(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// statStream returns nil unless the stream is a file.
func statStream(stream any) fs.FileInfo {
	file, isFile := stream.(*os.File)
	if !isFile {
		return nil
	}
	info, _ := file.Stat()
	return info
}

// isSameFile is false for a terminal, which is often both the input and the output.
func isSameFile(a, b fs.FileInfo) bool { return os.SameFile(a, b) && a.Mode().IsRegular() }

func (c *fixCommand) output(cmd *cobra.Command, site *policy.Site, path string, fixed *audit.Fixed) error {
	if path != "" {
		if err := writeFixed(cmd, site, path, fixed); err != nil {
			return err
		}
	}
	switch {
	case c.asPatch:
		return printFile(cmd, fixed.Diff(nameInPatch(site), repair.UsualContext))
	case path != "":
		return nil
	}
	// A shell that empties the input first cannot always be seen, as in "| tee FILE".
	if site.LocalFile != nil && site.LocalFile.Text == "" {
		notef(cmd, "%s is empty, so the output has only what the policy asks for.", site.LocalFile.Name)
	}
	return printFile(cmd, fixed.After)
}

func nameInPatch(site *policy.Site) string {
	if site.LocalFile == nil {
		return "robots.txt"
	}
	return filepath.ToSlash(site.LocalFile.Path)
}

// writeFixed writes the file, and calls it repaired only if no error is left.
func writeFixed(cmd *cobra.Command, site *policy.Site, path string, fixed *audit.Fixed) error {
	isInput := site.LocalFile != nil && isSameFile(statPath(site.LocalFile.Path), statPath(path))
	if isInput && fixed.After == fixed.Before {
		if fixed.Unmet {
			notef(cmd, "%s was not changed, and still has errors.", path)
		} else {
			notef(cmd, "%s needs no change.", path)
		}
		return nil
	}
	if err := output.WriteFile(path, []byte(fixed.After)); err != nil {
		return err
	}
	switch {
	case fixed.Unmet:
		notef(cmd, "Wrote %s, but it still has errors.", path)
	case isInput:
		notef(cmd, "Repaired %s.", path)
	default:
		notef(cmd, "Wrote %s.", path)
	}
	return nil
}
