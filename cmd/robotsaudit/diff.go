package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/robots"
)

func newDiff() *cobra.Command {
	var (
		flags            config.Flags
		names            []string
		urlFile          string
		asJSON, withText bool
	)
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what two sites or files do differently",
		Long:  "Show what two sites or files do differently. Comments, order and duplicates are no\ndifference. The exit code is 1 if there is any.",
		Example: `  robotsaudit diff example.com build/robots.txt
  robotsaudit diff old.txt new.txt --urls Pages.csv`,
		Args: arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case args[0] == config.Stdin && args[1] == config.Stdin:
				return errors.New("standard input cannot be both OLD and NEW; put one of them in a file")
			case asJSON && withText:
				return errors.New("--json and --text do not go together; give one")
			case urlFile == "" && cmd.Flags().Changed("agent"):
				return errors.New("--agent qualifies --urls; without that, every agent is compared")
			}
			var files [2]*robots.File
			for i := range files {
				if files[i], _, err = readTarget(cmd, flags, args[i]); err != nil {
					return err
				}
			}
			changes, same, err := compare(cmd, files[0], files[1], urlFile, names)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			if asJSON {
				err = json.NewEncoder(out).Encode(map[string]any{"changes": changes})
			} else {
				printChanges(out, changes, same)
			}
			if withText {
				fmt.Fprint(out, readable(string(diff.Diff(args[0], []byte(files[0].Text()), args[1], []byte(files[1].Text())))))
			}
			return cmp.Or(flush(out), err, exitForChanges(changes))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print {changes: [...]}")
	cmd.Flags().BoolVar(&withText, "text", false, "also print the difference in text")
	cmd.Flags().StringVar(&urlFile, "urls", "", "list which of the URLs in this `FILE` gain or lose access")
	cmd.Flags().StringSliceVar(&names, "agent", []string{"all"}, "the crawler or set that --urls is about, by `NAME`")
	addNetworkFlags(cmd, &flags)
	return cmd
}

// compare returns the changes, and what to say if there are none.
func compare(cmd *cobra.Command, before, after *robots.File, urlFile string, names []string) (changes []audit.Change, same string, err error) {
	if urlFile == "" {
		return audit.Compare(before, after), "No difference: every crawler gets the same verdict on every URL, and the sitemaps and signals match.", nil
	}
	urls, err := readURLs(urlFile)
	if err != nil {
		return nil, "", err
	}
	agents, err := agentsNamed(cmd, names, after, before)
	return audit.CompareURLs(before, after, agents, urls), "No difference on " + words.Count(len(urls), "URL") + ".", err
}

func printChanges(out io.Writer, changes []audit.Change, same string) {
	for _, change := range changes {
		fmt.Fprintln(out, change.Message)
	}
	if len(changes) == 0 {
		fmt.Fprintln(out, same)
	}
}

func exitForChanges(changes []audit.Change) error {
	switch {
	case len(changes) == 0:
		return nil
	case changes[0].Undecided():
		return exitUnknown
	}
	return exitFailed
}

// readable makes a file's text safe for a person's screen.
func readable(text string) string {
	return words.VisibleLines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}

// showFile prints a file byte for byte, unless that would be onto a terminal.
func showFile(cmd *cobra.Command, text string) error {
	if terminal.IsTerminal(cmd.OutOrStdout()) {
		text = readable(text)
	}
	return show(cmd, text)
}
