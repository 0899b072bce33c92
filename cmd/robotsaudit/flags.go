package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

const defaultConfig = "robotsaudit.yaml"

// arguments checks how many a command has. A most of -1 is any number.
func arguments(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) >= fewest && (most < 0 || len(args) <= most) {
			return nil
		}
		return fmt.Errorf("%s got %s; write \"robotsaudit %s\", or add --help for examples", cmd.Name(), words.Count(len(args), "argument"), cmd.Use)
	}
}

func explainFlag(cmd *cobra.Command, err error) error {
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	if name, unknown := strings.CutPrefix(err.Error(), "unknown flag: "); unknown {
		return fmt.Errorf("%s has no flag %s; %s", cmd.Name(), name, words.Suggest(name, names))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s cannot be %s; \"%s --help\" says what it takes", invalid.GetFlag().Name, words.Quote(invalid.GetValue()), cmd.CommandPath())
	}
	return fmt.Errorf("%w; \"%s --help\" lists the flags", err, cmd.CommandPath())
}

// complete offers a flag's values to the shell.
func complete(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // fails only for an undefined flag
}

func agentNames() []string {
	return append(slices.Sorted(maps.Keys(crawlers.Sets())), crawlers.Tokens()...)
}

// addNetworkFlags adds the flags for fetching any site.
func addNetworkFlags(cmd *cobra.Command, f *config.Flags) {
	cmd.Flags().StringVar(&f.Timeout, "timeout", "", "give up on a request after this `TIME` (default 10s)")
	cmd.Flags().StringVar(&f.CAFile, "ca-file", "", "also trust the certificates in this PEM `FILE`")
}

// addReachFlags adds the flags for getting at one site before it is live.
func addReachFlags(cmd *cobra.Command, f *config.Flags) {
	addNetworkFlags(cmd, f)
	cmd.Flags().StringVar(&f.RobotsFile, "robots-file", "", "judge this `FILE` in place of the site's robots.txt")
	cmd.Flags().StringVar(&f.ConnectTo, "connect-to", "", "reach the site at this `HOST[:PORT]`, whatever DNS says")
	cmd.Flags().StringArrayVar(&f.Headers, "header", nil, "send this `\"NAME: VALUE\"` to the site, and nowhere else")
	cmd.Flags().StringVar(&f.BasicAuth, "basic-auth", "", "sign in to the site as `USER:PASSWORD`")
}

// addPolicyFlags adds the flags that say what must hold.
func addPolicyFlags(cmd *cobra.Command, f *config.Flags) {
	cmd.Flags().StringSliceVar(&f.Policies, "policy", nil, "apply this built-in `POLICY`: production (the default), staging, launch or no-ai-training")
	cmd.Flags().StringArrayVar(&f.Blocked, "blocked", nil, "every URL under this `PATTERN` must be blocked")
	cmd.Flags().StringArrayVar(&f.Allowed, "allowed", nil, "this `URL` must be allowed; with a *, every URL that it matches")
	cmd.Flags().StringVar(&f.URLFile, "urls", "", "every URL in this `FILE` (a list, an export or a sitemap) must be allowed")
	cmd.Flags().StringArrayVar(&f.Except, "except", nil, "leave this `PATTERN` out of --blocked and --allowed")
	cmd.Flags().StringSliceVar(&f.Agents, "agent", nil, "the crawler or set that --blocked and --allowed are about, by `NAME`")
	cmd.Flags().StringVar(&f.Sitemap, "sitemap", "", "the sitemap must be present, absent or valid, or this `URL`")
	complete(cmd, "policy", "production", "staging", "launch", "no-ai-training")
	complete(cmd, "agent", agentNames()...)
}

// loadTargets returns the config that flags stand for.
func loadTargets(cmd *cobra.Command, f config.Flags, targets ...string) (*config.Config, error) {
	f.Targets, f.Stdin = targets, cmd.InOrStdin()
	return config.FromFlags(f, audit.Vocabulary())
}

// readTarget returns a site's or a file's robots.txt.
func readTarget(cmd *cobra.Command, f config.Flags, target string) (*robots.File, *config.Site, error) {
	cfg, err := loadTargets(cmd, f, target)
	if err != nil {
		return nil, nil, err
	}
	file, err := audit.Read(cmd.Context(), cfg, cfg.Sites[0])
	return file, cfg.Sites[0], err
}

// loadConfig reads the config that the arguments name, or the default one.
func loadConfig(args []string) (cfg *config.Config, path string, err error) {
	if path = defaultConfig; len(args) > 0 {
		path = args[0]
	}
	cfg, err = config.Load(path, audit.Vocabulary())
	return cfg, path, err
}

// agentsNamed returns the agents for --agent, where "all" is everyone in the files.
func agentsNamed(cmd *cobra.Command, names []string, files ...*robots.File) ([]robots.Agent, error) {
	var all []robots.Agent
	for _, name := range names {
		agents, slip, err := config.Agents(words.Tidy(name), crawlers.Sets())
		switch {
		case err != nil:
			return nil, fmt.Errorf("--agent: %w", err)
		case strings.EqualFold(name, "all"):
			agents = crawlers.Everyone(files...)
		case slip != "":
			tell(cmd, "Note: %s", slip)
		}
		all = crawlers.Union(all, agents)
	}
	if all == nil {
		return nil, errors.New("--agent is empty; name a crawler, such as Googlebot")
	}
	return all, nil
}

func readURLs(path string) ([]string, error) {
	urls, err := sheet.URLs(path)
	if err != nil {
		return nil, fmt.Errorf("the URLs in %s cannot be read: %w", path, err)
	}
	return urls, nil
}

// gate is the --fail-on flag.
type gate string

func (g *gate) add(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(g), "fail-on", "error", "exit 1 or 3 from this `LEVEL`: error, warning or never")
	complete(cmd, "fail-on", gateLevels...)
}

var gateLevels = []string{"error", "warning", "never"}

// parse returns the severity that decides go or no-go, and whether the exit code follows that.
func (g gate) parse() (threshold lint.Severity, binding bool, err error) {
	level := strings.ToLower(string(g))
	if !slices.Contains(gateLevels, level) {
		return 0, false, fmt.Errorf("--fail-on %s is not a level; %s", words.Quote(string(g)), words.Suggest(level, gateLevels))
	} else if level == "warning" {
		return lint.Warning, true, nil
	}
	return lint.Error, level != "never", nil
}
