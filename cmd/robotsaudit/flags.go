package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// anyNumber stands for no limit on a command's arguments.
const anyNumber = math.MaxInt

func argumentCount(minimum, maximum int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if minimum <= len(args) && len(args) <= maximum {
			return nil
		}
		return fmt.Errorf(`%s got %s; write "robotsaudit %s", or add --help for examples`,
			cmd.Name(), words.Count(len(args), "argument"), cmd.Use)
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if name, isUnknown := strings.CutPrefix(err.Error(), "unknown flag: "); isUnknown {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		return fmt.Errorf("%s has no flag %s; %s", cmd.Name(), name, words.Suggest(name, names))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf(`--%s cannot be %s; "%s --help" says what it takes`,
			invalid.GetFlag().Name, words.Quote(invalid.GetValue()), cmd.CommandPath())
	}
	return fmt.Errorf(`%w; "%s --help" lists the flags`, err, cmd.CommandPath())
}

// completeWith offers a flag's values to the shell.
func completeWith(cmd *cobra.Command, flagName string, values ...string) {
	completions := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(flagName, completions) // it fails only for an undefined flag
}

func completeAgents(cmd *cobra.Command) {
	sets := slices.Sorted(maps.Keys(crawlers.Sets()))
	completeWith(cmd, "agent", slices.Concat(sets, crawlers.Tokens())...)
}

// addNetworkFlags adds the flags for fetching any site.
func addNetworkFlags(cmd *cobra.Command, f *config.Flags) {
	flags := cmd.Flags()
	flags.StringVar(&f.Timeout, "timeout", "", "give up on a request after this `TIME` (default 10s)")
	flags.StringVar(&f.CAFile, "ca-file", "", "also trust the certificates in this PEM `FILE`")
}

// addCandidateFlags adds the network flags, and those for reaching a site before it is live.
func addCandidateFlags(cmd *cobra.Command, f *config.Flags) {
	addNetworkFlags(cmd, f)
	flags := cmd.Flags()
	flags.StringVar(&f.RobotsFile, "robots-file", "", "judge this `FILE` in place of the site's robots.txt")
	flags.StringVar(&f.ConnectTo, "connect-to", "", "reach the site at this `HOST[:PORT]`, whatever DNS says")
	flags.StringArrayVar(&f.Headers, "header", nil, "send this `\"NAME: VALUE\"` to the site, and nowhere else")
	flags.StringVar(&f.BasicAuth, "basic-auth", "", "sign in to the site as `USER:PASSWORD`")
}

// addPolicyFlags adds the flags that say what must hold.
func addPolicyFlags(cmd *cobra.Command, f *config.Flags) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.Policies, "policy", nil,
		"apply this built-in `POLICY`: production (the default), staging, launch, no-ai-training or ai-visible")
	flags.StringArrayVar(&f.Blocked, "blocked", nil, "every URL under this `PATTERN` must be blocked")
	flags.StringArrayVar(&f.Allowed, "allowed", nil, "this `URL` must be allowed; with a *, every URL that it matches")
	flags.StringVar(
		&f.URLFile,
		"urls",
		"",
		"every URL in this `FILE` (a list, an export or a sitemap) must be allowed; "+
			"for launch, also indexable",
	)
	flags.StringArrayVar(&f.Except, "except", nil, "leave this `PATTERN` out of --blocked and --allowed")
	flags.StringSliceVar(&f.Agents, "agent", nil,
		"the crawler or set that --blocked and --allowed are about, by `NAME`")
	flags.StringVar(&f.Sitemap, "sitemap", "", "the sitemap must be present, absent, valid or indexable, or this `URL`")
	completeWith(cmd, "policy", config.BuiltInPolicyNames()...)
	completeAgents(cmd)
}
