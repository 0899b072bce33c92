package fetch

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// takeSlot waits until a request to the address may start. Call finish with the error that the request ends with.
func (s *Session) takeSlot(ctx context.Context, address string) (finish func(error), err error) {
	server := s.client.servers.join(address)
	if err := s.waitForTurn(ctx, server); err != nil {
		s.client.servers.leave(address)
		return nil, err
	}
	started := time.Now()
	release := s.client.holdSlot(server)
	return func(err error) {
		if web.IsTimeout(err) {
			server.silence.noteTimeout(started)
		} else {
			server.silence.noteAnswer()
		}
		release()
		s.client.servers.leave(address)
	}, nil
}

// waitForTurn takes a slot. It refuses to repeat a request that timed out, if the address has been silent for
// all the attempts that a site gets. That is decided after the wait, because the address may answer again by then.
func (s *Session) waitForTurn(ctx context.Context, server *serverLimit) error {
	if err := s.acquireSlot(ctx, server.slots); err != nil {
		return err
	}
	options := s.client.options
	if s.isRepeatingTimeout && server.silence.hasLasted((1+options.Retries)*options.PerAddress) {
		server.slots.Release(1)
		return &web.Failure{Cause: "the audit stopped asking, because the server no longer answered", NotAsked: true}
	}
	return nil
}

// acquireSlot takes one of a server's slots. If none is free, it waits without a worker.
func (s *Session) acquireSlot(ctx context.Context, slots *semaphore.Weighted) error {
	acquired := slots.TryAcquire(1)
	if acquired {
		return nil
	}
	s.releaseWorker()
	if err := slots.Acquire(ctx, 1); err != nil {
		return err
	}
	if err := s.reacquireWorker(ctx); err != nil {
		slots.Release(1)
		return err
	}
	return nil
}

// holdSlot returns the function that releases a slot. If the address is silent, the slot is released before that.
func (c *Client) holdSlot(server *serverLimit) (release func()) {
	releaseOnce := sync.OnceFunc(func() { server.slots.Release(1) })
	slotTime := server.silence.slotTime()
	if slotTime == 0 {
		return releaseOnce
	}
	timer := time.AfterFunc(slotTime, func() {
		if server.silence.hasLasted(roundsUntilSilent * c.options.PerAddress) {
			releaseOnce()
		}
	})
	return func() {
		timer.Stop()
		releaseOnce()
	}
}
