package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

type logsCommand struct {
	site                    string
	configPath, historyPath string
	robotsFile              string
	ranges                  []string
	asJSON                  bool
}

func newLogsCommand() *cobra.Command {
	c := &logsCommand{}
	cmd := &cobra.Command{
		Use:   "logs FILE... --site SITE",
		Short: "Show what crawlers did, judged by the robots.txt of the time",
		Long: `Count each known crawler's requests in a site's access logs: those that robots.txt disallowed
at the time, and those that the server refused. The history says which robots.txt was in force.

A FILE can be gzipped, a pattern such as "access.log*", or - for standard input. It can be a log of
Apache, nginx, IIS, CloudFront, an AWS load balancer, Cloudflare, Caddy or Vercel.`,
		Example: `  robotsaudit logs /var/log/nginx/access.log* --site example.com
  robotsaudit logs access.log --site example.com --robots-file robots.txt --ranges googlebot.json`,
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.site, "site", "", "count the requests to this `SITE`")
	flags.StringVar(&c.configPath, "config", defaultConfig, "use the history and crawler_ranges of this config `FILE`")
	flags.StringVar(&c.historyPath, "history", "", "use this history `FILE`")
	flags.StringVar(&c.robotsFile, "robots-file", "", "judge every request by this `FILE`, and not by the history")
	flags.StringSliceVar(&c.ranges, "ranges", nil, "verify senders by the published addresses in this JSON `FILE`")
	flags.BoolVar(&c.asJSON, "json", false, "print {lines, unreadable, crawlers: [...]}")
	return cmd
}

func (c *logsCommand) execute(cmd *cobra.Command, args []string) error {
	logs := c.takeAddressLists(args)
	if len(logs) == 0 && term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New(`there is no log to read; name one, as in "robotsaudit logs access.log --site example.com"`)
	}
	site, basis, err := c.loadSite(cmd, logs)
	if err != nil {
		return err
	}
	ranges, err := c.loadRanges(cmd)
	if err != nil {
		return err
	}
	counted, err := readLogs(cmd, traffic.NewCounter(ranges, site), logs)
	if err != nil {
		return err
	}
	return printWith(cmd, func(out terminal.Printer) {
		if c.asJSON {
			_ = json.NewEncoder(report.JSONForLog(out)).Encode(counted) // the printer keeps the error
			return
		}
		out.Traffic(counted, basis)
	})
}

// takeAddressLists returns the logs. A shell turns "--ranges *.json" into one flag and further arguments.
func (c *logsCommand) takeAddressLists(args []string) []string {
	var logs []string
	for _, arg := range args {
		if c.ranges != nil && filepath.Ext(arg) == ".json" && traffic.IsAddressList(arg) {
			c.ranges = append(c.ranges, arg)
		} else {
			logs = append(logs, arg)
		}
	}
	return logs
}

func readLogs(cmd *cobra.Command, counter *traffic.Counter, logs []string) (*result.Traffic, error) {
	paths := slices.DeleteFunc(slices.Clone(logs), func(name string) bool { return name == config.Stdin })
	if err := counter.ReadFiles(cmd.Context(), paths); err != nil {
		return nil, err
	}
	if len(paths) == 0 || len(paths) < len(logs) {
		if err := counter.Read("on standard input", cmd.InOrStdin()); err != nil {
			return nil, err
		}
	}
	return counter.Result(0)
}

// loadSite also returns a sentence that says what its requests are judged by.
func (c *logsCommand) loadSite(cmd *cobra.Command, logs []string) (site traffic.Site, basis string, err error) {
	site.Engines = new(policy.Policy).Engines()
	if c.site == "" && c.robotsFile == "" {
		return site, "", errors.New("the requests cannot be judged without --site; name the site that the log is of")
	}
	if c.robotsFile == "" {
		return c.loadFromHistory(site)
	}
	if c.robotsFile == config.Stdin && (len(logs) == 0 || slices.Contains(logs, config.Stdin)) {
		return site, "", errors.New("standard input cannot hold both the robots.txt and the log; put one in a file")
	}
	if c.site != "" {
		address, _, err := origin.Parse(c.site)
		if err != nil {
			return site, "", fmt.Errorf("--site: %w", err)
		}
		site.Host = address.Host
	}
	file, _, err := readTarget(cmd, config.Flags{RobotsFile: c.robotsFile}, cmp.Or(c.site, "example.com"))
	site.Versions = traffic.Always(file.Text())
	return site, "Every request is judged by " + words.Visible(c.robotsFile) + ".", err
}

func (c *logsCommand) loadFromHistory(site traffic.Site) (traffic.Site, string, error) {
	path := cmp.Or(c.historyPath, history.PathFor(c.configPath))
	store, err := history.OpenToRead(path)
	if err != nil {
		return site, "", fmt.Errorf("%w. To judge all requests by one file, add --robots-file", err)
	}
	defer store.Close()
	matching, err := findSites(store, path, c.site)
	if err != nil {
		return site, "", err
	}
	stored, err := onlySite(matching)
	if err != nil {
		return site, "", err
	}
	versions, err := store.TimedVersions([]news.Site{stored})
	if err != nil {
		return site, "", err
	}
	_, address := siteInKey(stored.PolicyKey)
	site.Host = address.Host
	site.Versions = versions[0]
	return site, describeBasis(stored, site.Versions), nil
}

func describeBasis(site news.Site, versions traffic.Versions) string {
	name := words.Visible(site.PolicyKey)
	if versions.Start().IsZero() {
		return "No request is judged, because no run has read the robots.txt of " + name + "."
	}
	return fmt.Sprintf("The history has the robots.txt of %s from %s to %s UTC.\n"+
		"Earlier requests are not judged. Later ones are judged by its last version.",
		name, view.Minute(versions.Start()), view.Minute(versions.LastSeen))
}

// loadRanges prefers the flag to the config, which need not exist unless it is named.
func (c *logsCommand) loadRanges(cmd *cobra.Command) (*traffic.Ranges, error) {
	if c.ranges != nil {
		ranges, err := traffic.LoadRanges(c.ranges)
		if ranges != nil {
			for _, hint := range ranges.Hints {
				notef(cmd, "Note: %s", hint)
			}
		}
		return ranges, err
	}
	if _, err := os.Stat(c.configPath); err != nil && !cmd.Flags().Changed("config") {
		return nil, nil
	}
	cfg, err := config.Load(c.configPath)
	if err != nil {
		return nil, err
	}
	return cfg.CrawlerRanges, nil
}
