package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

type testCommand struct {
	target     config.Flags
	agentNames []string
	urlFile    string
	asJSON     bool
}

func newTestCommand() *cobra.Command {
	c := &testCommand{}
	cmd := &cobra.Command{
		Use:   "test TARGET URL...",
		Short: "Give the verdict and the deciding line for some URLs",
		Long: `Give the verdict and the deciding line for each URL and agent, as Google reads the file.
A URL of - reads them from standard input, one a line. The exit code is 1 if any is blocked.`,
		Example: `  robotsaudit test example.com /private/report.pdf
  robotsaudit test robots.txt --urls Pages.csv --agent Googlebot,GPTBot`,
		Args: argumentCount(1, anyNumber),
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&c.agentNames, "agent", []string{"Googlebot"}, "ask as this crawler or set, by `NAME`")
	flags.StringVar(&c.urlFile, "urls", "", "also test the URLs in this `FILE`: a list, an export or a sitemap")
	flags.BoolVar(&c.asJSON, "json", false, "print a list of {agent, url, allowed, line}")
	completeAgents(cmd)
	addCandidateFlags(cmd, &c.target)
	return cmd
}

func (c *testCommand) execute(cmd *cobra.Command, args []string) error {
	target, urlArgs := args[0], args[1:]
	fileIsStdin := target == config.Stdin || c.target.RobotsFile == config.Stdin
	if fileIsStdin && slices.Contains(urlArgs, config.Stdin) {
		return errors.New("standard input cannot hold both the robots.txt and the URLs; put one of them in a file")
	}
	urls, err := c.collectURLs(cmd.InOrStdin(), target, urlArgs)
	if err != nil {
		return err
	}
	file, site, err := readTarget(cmd, c.target, target)
	if err != nil {
		return err
	}
	agents, err := agentsNamed(cmd, c.agentNames, file)
	if err != nil {
		return err
	}
	noteOtherOrigin(cmd, site.Origin, urls)

	write := writeVerdicts
	if c.asJSON {
		write = writeVerdictsAsJSON
	}
	tester := &urlTester{file: file, agents: agents, urls: urls}
	if err := printWith(cmd, func(out terminal.Printer) { write(out.Writer, tester.verdicts) }); err != nil {
		return err
	}
	if tester.foundBlocked {
		return exitFailed
	}
	return nil
}

func (c *testCommand) collectURLs(stdin io.Reader, target string, args []string) ([]string, error) {
	var urls []string
	if c.urlFile != "" {
		fromFile, err := readURLFile(c.urlFile, target)
		if err != nil {
			return nil, err
		}
		urls = fromFile
	}
	for _, arg := range args {
		more, err := urlsInArgument(stdin, arg)
		if err != nil {
			return nil, err
		}
		urls = append(urls, more...)
	}
	if len(urls) == 0 {
		return nil, errors.New("there is no URL to test; " +
			`give some after the target, as in "robotsaudit test example.com /private"`)
	}
	return urls, nil
}

func urlsInArgument(stdin io.Reader, arg string) ([]string, error) {
	if arg != config.Stdin {
		return []string{arg}, origin.CheckURL(arg)
	}
	urls, err := sheet.URLLines(stdin)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return urls, nil
}

// noteOtherOrigin points out the first full URL that the site's file does not apply to.
func noteOtherOrigin(cmd *cobra.Command, site origin.Origin, urls []string) {
	if site.IsZero() {
		return
	}
	ownPrefix := site.String() + "/"
	for _, url := range urls {
		if strings.HasPrefix(url, "/") || strings.HasPrefix(url, ownPrefix) {
			continue
		}
		if other, _, err := origin.Parse(url); err == nil && other != site {
			notef(cmd, "Note: %s has a robots.txt of its own. Its paths are tested against that of %s.", other, site)
			return
		}
	}
}
