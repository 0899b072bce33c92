package pipeline

import (
	"context"
	"time"
)

// timeToStop is how long an interrupted run has to stop in good order. Requests
// and writes stop at once, but a long computation does not look at the context.
const timeToStop = time.Second

// allowAbort arranges that Abort is called if the context ends and the run goes on.
//
// Call forbid before the first change to the history or the reports. If it
// returns nil, Abort is never called. Otherwise the run must stop with that error.
func (r *run) allowAbort(ctx context.Context) (forbid func() error) {
	cancel := context.AfterFunc(ctx, func() {
		if r.Abort != nil {
			time.AfterFunc(timeToStop, r.Abort)
		}
	})
	return func() error {
		isInTime := cancel()
		if isInTime {
			return nil
		}
		return ctx.Err()
	}
}
