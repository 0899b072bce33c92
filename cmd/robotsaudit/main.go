// Robotsaudit audits the robots.txt of a portfolio of sites against a policy.
// Run "robotsaudit help" for its commands.
package main

import (
	"io"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"
	_ "time/tzdata" // so that TZ also works in a container that has no time zones

	"github.com/spf13/cobra"
)

// version is set by the release build.
var version = ""

// now is the clock. Scripts in the tests replace it.
var now = time.Now

func main() {
	// net/http logs some faults of other people's servers, and cron would mail those out.
	log.SetOutput(io.Discard)
	// A closed pipe must give an error, and not end the program between two writes.
	signal.Ignore(syscall.SIGPIPE)

	err := newRootCommand().Execute()
	os.Exit(int(reportError(os.Stderr, err)))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "robotsaudit",
		Short: "Audit the robots.txt of a portfolio of sites against a policy",
		Long: `robotsaudit proves that a robots.txt policy holds for every crawler and URL,
or names the crawler, the URL and the line that break it.

Exit codes: 0 nothing failed; 1 something failed; 2 the tool could not do its job;
3 nothing failed, but something could not be checked.`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		newRunCommand(),
		newReportCommand(),
		newBaselineCommand(),
		newCheckCommand(),
		newTestCommand(),
		newDiffCommand(),
		newFixCommand(),
		newInitCommand(),
		newValidateCommand(),
		newExplainCommand(),
		newHistoryCommand(),
		newLogsCommand(),
		newDemoCommand(),
	)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
