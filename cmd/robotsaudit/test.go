package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

func newTest() *cobra.Command {
	var (
		flags   config.Flags
		names   []string
		urlFile string
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "test TARGET URL...",
		Short: "Give the verdict and the deciding line for some URLs",
		Long:  "Give the verdict and the deciding line for each URL and agent, as Google reads the file.\nA URL of - reads them from standard input, one a line. The exit code is 1 if any is blocked.",
		Example: `  robotsaudit test example.com /private/report.pdf
  robotsaudit test robots.txt --urls Pages.csv --agent Googlebot,GPTBot`,
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args[1:], config.Stdin) && (args[0] == config.Stdin || flags.RobotsFile == config.Stdin) {
				return errors.New("standard input cannot hold both the robots.txt and the URLs; put one of them in a file")
			}
			urls, err := gatherURLs(cmd.InOrStdin(), args[1:], urlFile)
			if err != nil {
				return err
			}
			file, site, err := readTarget(cmd, flags, args[0])
			if err != nil {
				return err
			}
			agents, err := agentsNamed(cmd, names, file)
			if err != nil {
				return err
			}
			noteOtherOrigin(cmd, site, urls)
			return printVerdicts(cmd, file, agents, urls, asJSON)
		},
	}
	cmd.Flags().StringSliceVar(&names, "agent", []string{"Googlebot"}, "ask as this crawler or set, by `NAME`")
	cmd.Flags().StringVar(&urlFile, "urls", "", "also test the URLs in this `FILE`: a list, an export or a sitemap")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a list of {agent, url, allowed, line}")
	complete(cmd, "agent", agentNames()...)
	addReachFlags(cmd, &flags)
	return cmd
}

func gatherURLs(stdin io.Reader, args []string, file string) (urls []string, err error) {
	if file != "" {
		if urls, err = readURLs(file); err != nil {
			return nil, err
		}
	}
	for _, arg := range args {
		more := []string{arg}
		if arg == config.Stdin {
			if more, err = sheet.URLLines(stdin); err != nil {
				return nil, fmt.Errorf("standard input: %w", err)
			}
		} else if err := sheet.CheckURL(arg); err != nil {
			return nil, err
		}
		urls = append(urls, more...)
	}
	if len(urls) == 0 {
		return nil, errors.New("there is no URL to test; give some after the target, as in \"robotsaudit test example.com /private\"")
	}
	return urls, nil
}

// noteOtherOrigin points out the first full URL that the site's file does not govern.
func noteOtherOrigin(cmd *cobra.Command, site *config.Site, urls []string) {
	own := site.Origin.String() + "/"
	for _, url := range urls {
		if site.Origin.IsZero() || url[0] == '/' || strings.HasPrefix(url, own) {
			continue
		}
		if other, _, err := origin.Parse(url); err == nil && other != site.Origin {
			tell(cmd, "Note: %s has a robots.txt of its own. Its paths are tested against that of %s.", other, site.Origin)
			return
		}
	}
}

// answer is one entry of the JSON output.
type answer struct {
	Agent   string `json:"agent"`
	URL     string `json:"url"`
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"` // 0 if no rule matches
}

func printVerdicts(cmd *cobra.Command, file *robots.File, agents []robots.Agent, urls []string, asJSON bool) error {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	encoder, separator := json.NewEncoder(out), "["
	rulesets := make([]*robots.Ruleset, len(agents))
	for i, agent := range agents {
		rulesets[i] = file.Rules(agent)
	}
	var outcome, err error
	reasons := map[robots.Verdict]string{}
	for _, url := range urls {
		for i, agent := range agents {
			verdict, word := rulesets[i].Verdict(url), "allowed"
			if !verdict.Allowed {
				outcome, word = exitFailed, "blocked"
			}
			if asJSON {
				_, _ = out.WriteString(separator) // Encode reports it
				separator, err = ",", encoder.Encode(&answer{agent.String(), url, verdict.Allowed, verdict.Line()})
			} else {
				if reasons[verdict] == "" {
					reasons[verdict] = reasonFor(verdict)
				}
				_, err = out.WriteString(word + "\t" + agent.String() + "\t" + words.Visible(url) + "\t" + reasons[verdict] + "\n")
			}
			if err != nil {
				return flush(out)
			}
		}
	}
	if asJSON {
		fmt.Fprintln(out, "]")
	}
	return cmp.Or(flush(out), outcome)
}

func reasonFor(verdict robots.Verdict) string {
	switch {
	case verdict.Rule != nil && verdict.Rule.Implied:
		return fmt.Sprintf("line %d: the Allow for its index page", verdict.Line())
	case verdict.Rule != nil:
		return fmt.Sprintf("line %d: %s", verdict.Line(), words.Visible(words.Clip(verdict.Rule.String(), 200)))
	case verdict.Group != nil:
		return fmt.Sprintf("no rule matches in the group at line %d", verdict.Group.Line())
	}
	return "no group applies"
}
