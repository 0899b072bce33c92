package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// repeatDelay is how long further signals count as the first. The timeout command, for one, sends each twice.
const repeatDelay = 200 * time.Millisecond

// interruptible returns a context that Ctrl-C or SIGTERM ends. A second signal ends the program at once.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatDelay, stop) })
	return ctx, stop
}

// exitInterrupted ends the program without waiting for the work that is under way.
func exitInterrupted() {
	os.Exit(int(reportError(os.Stderr, context.Canceled)))
}
