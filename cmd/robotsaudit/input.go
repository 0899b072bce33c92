package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

const defaultConfig = "robotsaudit.yaml"

// configPathIn returns the config that the arguments name, or the default one.
func configPathIn(args []string) string {
	if len(args) == 0 {
		return defaultConfig
	}
	return args[0]
}

// loadConfig reads a whole config. If live is set, it ignores every robots_file.
func loadConfig(path string, live bool) (*config.Config, error) {
	if live {
		return config.LoadLive(path)
	}
	return config.Load(path)
}

func printHints(cmd *cobra.Command, cfg *config.Config) {
	for _, hint := range cfg.Hints {
		notef(cmd, "%s", hint)
	}
}

// loadTargets returns the config that the flags and targets stand for.
func loadTargets(cmd *cobra.Command, flags config.Flags, targets ...string) (*config.Config, error) {
	flags.Targets = targets
	flags.Stdin = cmd.InOrStdin()
	return config.FromFlags(flags)
}

// readTarget returns the robots.txt of a site or a file.
func readTarget(cmd *cobra.Command, flags config.Flags, target string) (*robots.File, *policy.Site, error) {
	cfg, err := loadTargets(cmd, flags, target)
	if err != nil {
		return nil, nil, err
	}
	site := cfg.Sites[0]
	file, err := audit.Read(cmd.Context(), site, audit.Options{Fetch: &cfg.Fetch})
	return file, site, err
}

// agentsNamed returns the agents for --agent. "all" includes those that the files name.
func agentsNamed(cmd *cobra.Command, names []string, files ...*robots.File) ([]robots.Agent, error) {
	sets := policy.AgentSets(crawlers.Sets())
	var all []robots.Agent
	for _, name := range names {
		name = words.Tidy(name)
		if policy.IsAll(name) {
			all = crawlers.Union(all, crawlers.Everyone(files...))
			continue
		}
		agents, typoHint, err := sets.Lookup(name)
		if err != nil {
			return nil, fmt.Errorf("--agent: %w", err)
		}
		if typoHint != "" {
			notef(cmd, "Note: %s", typoHint)
		}
		all = crawlers.Union(all, agents)
	}
	if len(all) == 0 {
		return nil, errors.New("--agent is empty; name a crawler, such as Googlebot")
	}
	return all, nil
}

// readURLFile prefers the column that holds the URLs of the first target that is a site.
func readURLFile(path string, targets ...string) ([]string, error) {
	urls, err := sheet.URLs(path, config.FirstSite(targets))
	if err != nil {
		return nil, fmt.Errorf("the URLs in %s cannot be read: %w", path, err)
	}
	return urls, nil
}
