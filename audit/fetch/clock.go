package fetch

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

// clockSteps is more than the number of times that a request needs a core before its body starts.
const clockSteps = 20

// clock measures the time that a site takes for one request, and ends the request when that is too long.
//
// Unlike a context's deadline, it leaves out the delays that are our own. It can be paused. It also runs in
// steps, and after each it waits for a core, as the request's goroutines must each time that bytes arrive.
// So it keeps real time while a core is free, and slows down with them while none is.
type clock struct {
	limit  time.Duration
	cancel context.CancelCauseFunc

	mu      sync.Mutex
	timer   *time.Timer
	used    time.Duration // before the current step
	started time.Time     // of the current step
	pauses  int           // that have not ended
}

// startClock returns the context for the request, and its running clock.
func startClock(ctx context.Context, limit time.Duration) (context.Context, *clock) {
	ctx, cancel := context.WithCancelCause(ctx)
	c := &clock{limit: max(0, limit), cancel: cancel, started: time.Now()}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer = time.AfterFunc(c.step(), c.endStep)
	return ctx, c
}

func (c *clock) step() time.Duration {
	return min(max(c.limit/clockSteps, time.Millisecond), c.limit-c.used)
}

func (c *clock) endStep() {
	used := c.pause()
	runtime.Gosched()
	if used >= c.limit {
		c.expire()
		return
	}
	c.resume()
}

func (c *clock) expire() { c.cancel(context.DeadlineExceeded) }

// pause returns the time that the site has taken so far.
func (c *clock) pause() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pauses++
	if c.pauses == 1 {
		c.timer.Stop()
		// A step lasts longer only if this machine was too busy to end it.
		c.used += min(time.Since(c.started), c.step())
	}
	return c.used
}

func (c *clock) resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pauses--
	if c.pauses == 0 {
		c.started = time.Now()
		c.timer.Reset(c.step())
	}
}

// stop ends the request's context, and returns the time that the site took.
func (c *clock) stop() time.Duration {
	c.cancel(nil)
	return c.pause()
}

// withCause tells a timeout from an interruption. A dial reports both as cancelled.
func withCause(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return context.Cause(ctx)
	}
	return err
}
