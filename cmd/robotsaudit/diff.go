package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/robots"
)

type diffCommand struct {
	network          config.Flags
	agentNames       []string
	urlFile          string
	formatName       string
	asJSON, withText bool

	keyURLs []string // those in urlFile
}

func newDiffCommand() *cobra.Command {
	c := &diffCommand{}
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what two sites, files or folders do differently",
		Long: `Show what two sites or files do differently. Comments, order and duplicates are no
difference. The exit code is 1 if there is any. The files of two folders are paired by path.`,
		Example: `  robotsaudit diff example.com build/robots.txt
  robotsaudit diff old.txt new.txt --urls Pages.csv
  robotsaudit diff base/sites sites --format markdown`,
		Args: argumentCount(2, 2),
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.formatName, "format", diffAsText, "print in this `FORMAT`: "+words.Or(diffFormats))
	flags.BoolVar(&c.asJSON, "json", false, "print {changes: [...]}; the same as --format json")
	flags.BoolVar(&c.withText, "text", false, "also print the difference in text")
	flags.StringVar(&c.urlFile, "urls", "", "first list which of the URLs in this `FILE` gain or lose access")
	flags.StringSliceVar(&c.agentNames, "agent", []string{"all"}, "the crawler or set that --urls is about, by `NAME`")
	addNetworkFlags(cmd, &c.network)
	completeWith(cmd, "format", diffFormats...)
	return cmd
}

// The values of --format.
const (
	diffAsText     = "text"
	diffAsMarkdown = "markdown"
	diffAsJSON     = "json"
)

var diffFormats = []string{diffAsText, diffAsMarkdown, diffAsJSON}

func (c *diffCommand) execute(cmd *cobra.Command, args []string) error {
	format, err := c.format(cmd)
	if err != nil {
		return err
	}
	if err := c.readKeyURLs(cmd, args); err != nil {
		return err
	}
	comparison, err := c.compare(cmd, args[0], args[1])
	if err != nil {
		return err
	}
	comparison.KeyURLs = len(c.keyURLs)
	if err := printComparison(cmd, comparison, format); err != nil {
		return err
	}
	return exitFor(comparison.Outcome())
}

func (c *diffCommand) format(cmd *cobra.Command) (string, error) {
	format := strings.ToLower(c.formatName)
	switch {
	case !slices.Contains(diffFormats, format):
		advice := words.Suggest(format, diffFormats)
		return "", fmt.Errorf("--format %s is not a format of diff; %s", words.Quote(c.formatName), advice)
	case c.asJSON && cmd.Flags().Changed("format") && format != diffAsJSON:
		return "", fmt.Errorf("--json and --format %s contradict each other; give one", format)
	case c.asJSON:
		format = diffAsJSON
	}
	if format == diffAsJSON && c.withText {
		return "", errors.New("--json and --text do not go together; give one")
	}
	return format, nil
}

func (c *diffCommand) readKeyURLs(cmd *cobra.Command, targets []string) error {
	if c.urlFile == "" {
		if cmd.Flags().Changed("agent") {
			return errors.New("--agent qualifies --urls; without that, every agent is compared")
		}
		return nil
	}
	var err error
	c.keyURLs, err = readURLFile(c.urlFile, targets...)
	return err
}

func (c *diffCommand) compare(cmd *cobra.Command, oldName, newName string) (*view.Comparison, error) {
	oldIsFolder, newIsFolder := config.IsFolder(oldName), config.IsFolder(newName)
	switch {
	case oldName == config.Stdin && newName == config.Stdin:
		return nil, errors.New("standard input cannot be both OLD and NEW; put one of them in a file")
	case oldIsFolder && newIsFolder:
		return c.compareFolders(cmd, oldName, newName)
	case oldIsFolder:
		return nil, errNoFolder(newName)
	case newIsFolder:
		return nil, errNoFolder(oldName)
	}
	pair, err := c.compareTargets(cmd, oldName, newName)
	if err != nil {
		return nil, err
	}
	return &view.Comparison{Pairs: []view.Pair{pair}}, nil
}

func errNoFolder(name string) error {
	return fmt.Errorf("a folder can be compared only with another folder, and %s is none; "+
		"check its path, and start it with ./ if it looks like a site's name", words.Quote(name))
}

func (c *diffCommand) compareTargets(cmd *cobra.Command, oldName, newName string) (view.Pair, error) {
	before, _, err := readTarget(cmd, c.network, oldName)
	if err != nil {
		return view.Pair{}, err
	}
	after, _, err := readTarget(cmd, c.network, newName)
	if err != nil {
		return view.Pair{}, err
	}
	return c.compareVersions(cmd, fileVersion{oldName, before}, fileVersion{newName, after})
}

// fileVersion is one side of a comparison.
type fileVersion struct {
	name string
	file *robots.File
}

func (c *diffCommand) compareVersions(cmd *cobra.Command, before, after fileVersion) (view.Pair, error) {
	pair := view.Pair{Changes: change.Between(before.file, after.file).All()}
	if c.withText {
		pair.Diff = string(diff.Diff(before.name, []byte(before.file.Text()), after.name, []byte(after.file.Text())))
	}
	if c.urlFile == "" {
		return pair, nil
	}

	agents, err := agentsNamed(cmd, c.agentNames, after.file, before.file)
	if err != nil {
		return view.Pair{}, err
	}
	pair.KeyChanges = change.OnURLs(before.file, after.file, agents, c.keyURLs)
	pair.Changes = slices.DeleteFunc(pair.Changes, func(general result.Change) bool {
		isSame := func(other result.Change) bool { return other.Message == general.Message }
		return slices.ContainsFunc(pair.KeyChanges, isSame)
	})
	return pair, nil
}
