// Robotsaudit audits the robots.txt of a portfolio of sites against a policy.
// Run "robotsaudit help" for its commands.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// version is set by the release build.
var version = ""

// exitCode ends a command whose output has said all there is to say.
type exitCode int

const (
	exitFailed  exitCode = 1 // something failed
	exitBroken  exitCode = 2 // the tool could not do its job
	exitUnknown exitCode = 3 // nothing failed, but something could not be checked
)

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

func exitFor(status audit.Status) error {
	switch status {
	case audit.Fail:
		return exitFailed
	case audit.Unknown:
		return exitUnknown
	default:
		return nil
	}
}

func main() {
	// net/http logs some faults of strangers' servers, which cron would mail out.
	log.SetOutput(io.Discard)
	// A closed pipe must be an error to handle, not a death between two writes.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(execute(context.Background(), newRoot(), os.Args[1:]))
}

// execute runs a command line and returns its exit code.
func execute(ctx context.Context, root *cobra.Command, args []string) int {
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	} else if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	message := "robotsaudit: " + err.Error()
	if problems, ok := errors.AsType[config.Problems](err); ok && problems[0].File != "" {
		message = err.Error() // starts with file:line:column, for editors
	} else if errors.Is(err, context.Canceled) {
		message = "robotsaudit: interrupted; the reports and the history are as they were"
	}
	fmt.Fprintln(root.ErrOrStderr(), words.VisibleLines(strings.TrimSpace(message)))
	if _, unread := errors.AsType[*audit.UnreadError](err); unread {
		return int(exitUnknown)
	}
	return int(exitBroken)
}

func newRoot() *cobra.Command {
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
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(newRun(), newCheck(), newTest(), newDiff(), newFix(), newInit(), newValidate(), newExplain(), newHistory(), newDemo())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// tell writes a diagnostic.
func tell(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), words.VisibleLines(fmt.Sprintf(format, args...)))
}

// flush ends a command's output.
func flush(out interface{ Flush() error }) error {
	if err := out.Flush(); err != nil {
		return fmt.Errorf("standard output cannot be written: %w", files.Plain(err))
	}
	return nil
}

// show writes a command's whole output.
func show(cmd *cobra.Command, text string) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	fmt.Fprint(out, text)
	return flush(out)
}
