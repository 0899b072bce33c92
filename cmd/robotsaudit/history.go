package main

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/evidence"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

type historyCommand struct {
	periodFlags
	configPath, historyPath string
	version                 string
}

func newHistoryCommand() *cobra.Command {
	c := &historyCommand{}
	cmd := &cobra.Command{
		Use:   "history SITE",
		Short: "Show a site's versions, findings and clauses over time",
		Example: `  robotsaudit history example.com
  robotsaudit history example.com --show 3 > robots.txt`,
		Args: argumentCount(1, 1),
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.configPath, "config", defaultConfig, "use the history beside this config `FILE`")
	flags.StringVar(&c.historyPath, "history", "", "use this history `FILE`")
	flags.StringVar(&c.version, "show", "", "print the robots.txt of this `VERSION`: its number, or latest")
	c.addPeriodFlags(cmd, "the first run")
	return cmd
}

func (c *historyCommand) execute(cmd *cobra.Command, args []string) error {
	path := cmp.Or(c.historyPath, history.PathFor(c.configPath))
	store, err := history.OpenToRead(path)
	if err != nil {
		return err
	}
	defer store.Close()
	sites, err := findSites(store, path, args[0])
	if err != nil {
		return err
	}
	if c.version != "" {
		return printVersion(cmd, store, sites, c.version)
	}
	timelines, err := readTimelines(store, sites)
	if err != nil {
		return err
	}
	period, err := c.period()
	if err != nil {
		return err
	}
	ledger, err := store.Ledger(period)
	if err != nil {
		return err
	}
	return printWith(cmd, func(out terminal.Printer) {
		for i, timeline := range timelines {
			if i > 0 {
				fmt.Fprintln(out)
			}
			out.Timeline(timeline)
			isOwn := func(key, _ string, _ result.Labels) bool { return key == timeline.Key }
			trail := evidence.Count(ledger, evidence.Question{Period: period, Sites: isOwn, Now: now()})
			out.Clauses(&trail, period)
		}
	})
}

// period has no start unless --since gives one.
func (c *historyCommand) period() (result.Period, error) {
	var reports config.Reports
	if err := c.setPeriod(&reports); err != nil {
		return result.Period{}, err
	}
	period, err := reports.Period(now())
	if c.since == "" {
		period.Since = time.Time{}
	}
	return period, err
}

// findSites returns each stored site that the name picks. A live site comes before its candidates.
func findSites(store *history.Store, path, name string) ([]news.Site, error) {
	all, err := store.Sites()
	if err != nil {
		return nil, err
	}
	sites := matchingSites(all, name)
	if len(sites) == 0 {
		return nil, fmt.Errorf("%s has nothing on %s; %s", path, words.Quote(name), suggestSite(all, name))
	}
	return sites, nil
}

// onlySite returns the first of the sites, if the others are its candidates.
func onlySite(sites []news.Site) (news.Site, error) {
	first, last := sites[0].PolicyKey, sites[len(sites)-1].PolicyKey
	if last != first && policy.NameInKey(last) != first {
		return news.Site{}, fmt.Errorf("both %s and %s match; name one of them in full", first, last)
	}
	return sites[0], nil
}

func readTimelines(store *history.Store, sites []news.Site) ([]news.Timeline, error) {
	var timelines []news.Timeline
	for _, site := range sites {
		timeline, err := store.Timeline(site)
		if err != nil {
			return nil, err
		}
		timelines = append(timelines, timeline)
	}
	return timelines, nil
}

// siteInKey returns the site's name, without what marks a candidate, and its origin if it has one.
func siteInKey(key string) (string, origin.Origin) {
	name := policy.NameInKey(key)
	site, _, _ := origin.Parse(name) // a file on its own has no origin
	return name, site
}

func matchingSites(sites []news.Site, wanted string) []news.Site {
	pattern, err := policy.ParseSitePattern(wanted)
	isPattern := err == nil
	var matching []news.Site
	for _, site := range sites {
		name, address := siteInKey(site.PolicyKey)
		if site.PolicyKey == wanted || site.Key == wanted || name == wanted || isPattern && pattern.Match(address) {
			matching = append(matching, site)
		}
	}
	return matching
}

func suggestSite(sites []news.Site, wanted string) string {
	hosts := make([]string, len(sites))
	for i, site := range sites {
		_, address := siteInKey(site.PolicyKey)
		hosts[i] = address.Host
	}
	if nearest, found := words.Nearest(wanted, hosts); found {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "name a site that a run has audited"
}

func printVersion(cmd *cobra.Command, store *history.Store, sites []news.Site, wanted string) error {
	site, err := onlySite(sites)
	if err != nil {
		return err
	}
	timeline, err := store.Timeline(site)
	if err != nil {
		return err
	}

	number, _ := strconv.Atoi(wanted) // other text gives 0, which is refused below
	if wanted == "latest" {
		number = len(timeline.Versions)
	}
	if number < 1 || number > len(timeline.Versions) {
		return fmt.Errorf("%s has %s, and none is %s; give a number from the list, or latest",
			timeline.Site, words.Count(len(timeline.Versions), "version"), words.Quote(wanted))
	}
	version := timeline.Versions[number-1]
	if version.IsMissing() {
		notef(cmd, "At version %d, %s had no robots.txt.", number, timeline.Site)
	}
	if len(version.Text) == web.MaxRobotsSize {
		notef(cmd, "This is not the whole file: only its first %d MiB were downloaded. Crawlers read less than that.",
			web.MaxRobotsSize>>20)
	}
	return printFile(cmd, version.Text)
}
