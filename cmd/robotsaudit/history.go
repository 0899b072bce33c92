package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

func newHistory() *cobra.Command {
	var configPath, path, version string
	cmd := &cobra.Command{
		Use:   "history SITE",
		Short: "Show a site's versions and findings over time",
		Example: `  robotsaudit history example.com
  robotsaudit history example.com --show 3 > robots.txt`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			timelines, err := timelinesOf(cmp.Or(path, history.PathFor(configPath)), args[0])
			if err != nil {
				return err
			}
			if version != "" {
				return showVersion(cmd, timelines, version)
			}
			out := terminal.New(cmd.OutOrStdout())
			for i, timeline := range timelines {
				if i > 0 {
					fmt.Fprintln(out)
				}
				out.Timeline(timeline)
			}
			return flush(out)
		},
	}
	cmd.Flags().StringVar(&configPath, "config", defaultConfig, "use the history beside this config `FILE`")
	cmd.Flags().StringVar(&path, "history", "", "use this history `FILE`")
	cmd.Flags().StringVar(&version, "show", "", "print the robots.txt of this `VERSION`: its number, or latest")
	return cmd
}

// timelinesOf returns the past of each stored site that the name picks: the
// live one first, and then its candidates.
func timelinesOf(path, name string) ([]history.Timeline, error) {
	store, err := history.OpenToRead(path)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	keys, err := store.Sites()
	if err != nil {
		return nil, err
	}
	pattern, invalid := config.ParseSitePattern(name)
	var timelines []history.Timeline
	var hosts []string
	for _, key := range keys {
		address, _, _ := strings.Cut(key, " (")
		site, _, _ := origin.Parse(address)
		if hosts = append(hosts, site.Host); key == name || address == name || invalid == nil && pattern.Match(site) {
			timeline, err := store.Timeline(key)
			if err != nil {
				return nil, err
			}
			timelines = append(timelines, timeline)
		}
	}
	if near, ok := words.Nearest(name, hosts); timelines == nil && ok {
		return nil, fmt.Errorf("%s has nothing on %s; did you mean %q?", path, words.Quote(name), near)
	} else if timelines == nil {
		return nil, fmt.Errorf("%s has nothing on %s; name a site that a run has audited", path, words.Quote(name))
	}
	return timelines, nil
}

func showVersion(cmd *cobra.Command, timelines []history.Timeline, version string) error {
	t := timelines[0]
	if last := timelines[len(timelines)-1].Site; !strings.HasPrefix(last+" (", t.Site+" (") {
		return fmt.Errorf("both %s and %s match; name one of them in full", t.Site, last)
	}
	number, _ := strconv.Atoi(version) // 0 is refused below
	if version == "latest" {
		number = len(t.Versions)
	}
	switch {
	case number < 1 || number > len(t.Versions):
		return fmt.Errorf("%s has %s, and none is %s; give a number from the list, or latest", t.Site, words.Count(len(t.Versions), "version"), words.Quote(version))
	case t.Versions[number-1].Missing:
		tell(cmd, "At version %d, %s had no robots.txt.", number, t.Site)
	}
	return showFile(cmd, t.Versions[number-1].Text)
}
