package fetch

import (
	"context"
	"errors"
	"time"
)

// clock measures the time that a site takes for one request, and ends the request when that is too
// long. Unlike a context's deadline, it can be paused while the delay is our own.
type clock struct {
	limit   time.Duration
	used    time.Duration // before the last pause
	resumed time.Time     // zero during a pause
	timer   *time.Timer
	cancel  context.CancelCauseFunc
}

// startClock returns the context for the request, and its running clock.
func startClock(ctx context.Context, limit time.Duration) (context.Context, *clock) {
	ctx, cancel := context.WithCancelCause(ctx)
	c := &clock{limit: limit, resumed: time.Now(), cancel: cancel}
	c.timer = time.AfterFunc(limit, c.expire)
	return ctx, c
}

func (c *clock) expire() { c.cancel(context.DeadlineExceeded) }

func (c *clock) pause() {
	if c.resumed.IsZero() {
		return
	}
	c.timer.Stop()
	c.used += time.Since(c.resumed)
	c.resumed = time.Time{}
}

func (c *clock) resume() {
	c.resumed = time.Now()
	c.timer.Reset(c.limit - c.used)
}

// stop ends the request's context, and returns the time that the site took.
func (c *clock) stop() time.Duration {
	c.pause()
	c.cancel(nil)
	return c.used
}

// withCause tells a timeout from an interruption. A dial reports both as cancelled.
func withCause(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return context.Cause(ctx)
	}
	return err
}
