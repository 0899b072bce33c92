package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/robots"
)

type diffCommand struct {
	network          config.Flags
	agentNames       []string
	urlFile          string
	asJSON, withText bool
}

func newDiffCommand() *cobra.Command {
	c := &diffCommand{}
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what two sites or files do differently",
		Long: `Show what two sites or files do differently. Comments, order and duplicates are no
difference. The exit code is 1 if there is any.`,
		Example: `  robotsaudit diff example.com build/robots.txt
  robotsaudit diff old.txt new.txt --urls Pages.csv`,
		Args: argumentCount(2, 2),
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.BoolVar(&c.asJSON, "json", false, "print {changes: [...]}")
	flags.BoolVar(&c.withText, "text", false, "also print the difference in text")
	flags.StringVar(&c.urlFile, "urls", "", "list which of the URLs in this `FILE` gain or lose access")
	flags.StringSliceVar(&c.agentNames, "agent", []string{"all"}, "the crawler or set that --urls is about, by `NAME`")
	addNetworkFlags(cmd, &c.network)
	return cmd
}

func (c *diffCommand) execute(cmd *cobra.Command, args []string) error {
	oldName, newName := args[0], args[1]
	switch {
	case oldName == config.Stdin && newName == config.Stdin:
		return errors.New("standard input cannot be both OLD and NEW; put one of them in a file")
	case c.asJSON && c.withText:
		return errors.New("--json and --text do not go together; give one")
	case c.urlFile == "" && cmd.Flags().Changed("agent"):
		return errors.New("--agent qualifies --urls; without that, every agent is compared")
	}
	before, _, err := readTarget(cmd, c.network, oldName)
	if err != nil {
		return err
	}
	after, _, err := readTarget(cmd, c.network, newName)
	if err != nil {
		return err
	}
	changes, noDifference, err := c.compare(cmd, before, after)
	if err != nil {
		return err
	}

	err = printWith(cmd, func(out terminal.Printer) {
		if c.asJSON {
			writeChangesAsJSON(out, changes)
			return
		}
		writeChanges(out, changes, noDifference)
		if c.withText {
			patch := diff.Diff(oldName, []byte(before.Text()), newName, []byte(after.Text()))
			fmt.Fprint(out, safeForScreen(string(patch)))
		}
	})
	if err != nil {
		return err
	}
	return exitForChanges(changes)
}

// compare returns the changes, and what to say if there are none.
func (c *diffCommand) compare(cmd *cobra.Command, before, after *robots.File) ([]result.Change, string, error) {
	if c.urlFile == "" {
		const noDifference = "No difference: every crawler gets the same verdict on every URL, " +
			"and the sitemaps and signals match."
		return change.Between(before, after).All(), noDifference, nil
	}
	urls, err := readURLFile(c.urlFile)
	if err != nil {
		return nil, "", err
	}
	agents, err := agentsNamed(cmd, c.agentNames, after, before)
	if err != nil {
		return nil, "", err
	}
	noDifference := "No difference on " + words.Count(len(urls), "URL") + "."
	return change.OnURLs(before, after, agents, urls), noDifference, nil
}

func writeChanges(out io.Writer, changes []result.Change, noDifference string) {
	if len(changes) == 0 {
		fmt.Fprintln(out, noDifference)
	}
	for _, change := range changes {
		fmt.Fprintln(out, change.Message)
	}
}

func writeChangesAsJSON(out io.Writer, changes []result.Change) {
	// These two fields serve only to group changes across sites.
	changes = slices.Clone(changes)
	for i := range changes {
		changes[i].Summary = ""
		changes[i].Signature = ""
	}
	_ = json.NewEncoder(out).Encode(map[string]any{"changes": changes}) // only the stream can fail
}

func exitForChanges(changes []result.Change) error {
	isDecided := func(change result.Change) bool { return change.Now != result.Undecided }
	switch {
	case len(changes) == 0:
		return nil
	case slices.ContainsFunc(changes, isDecided):
		return exitFailed
	}
	return exitUnknown
}
