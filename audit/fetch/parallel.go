package fetch

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// Parallel runs a job for each index below count, in rising order, on as many connections as one
// address may have. It slows down when the server answers 429. If the server stops answering, or the
// context ends, the remaining jobs still run, and their requests fail at once.
func (s *Session) Parallel(ctx context.Context, count int, job web.Job) {
	address := s.address(ctx)
	// The helpers need workers, and this session may hold the only one.
	s.releaseWorker()

	b := &batch{parent: s, count: count, job: job, throttle: &throttle{retries: s.client.options.Retries}}
	b.run(ctx, address)
	if b.panicked != nil {
		panic(b.panicked) // the caller's goroutine is the one that can recover for the site
	}
	// Jobs are left only if the context has ended.
	b.work(ctx, s)
	_ = s.reacquireWorker(ctx) // if the context has ended, later requests fail anyway
}

// address returns what the limit per address counts this site by.
func (s *Session) address(ctx context.Context) string {
	route, err := s.routeTo(ctx, s.target.Origin)
	if err != nil {
		return s.target.Origin.Host // each request will report the error
	}
	return route.server
}

// batch is the jobs of one call of Parallel. Each helper is a session with a connection of its own.
type batch struct {
	parent   *Session
	count    int
	job      web.Job
	throttle *throttle
	next     atomic.Int64

	mu       sync.Mutex
	panicked any
}

// run starts the helpers and waits for them. All the sites of an address share one allowance
// of helpers. With more, each would wait for a slot, and lose its connection, before every request.
func (b *batch) run(ctx context.Context, address string) {
	client := b.parent.client
	allowance := client.helpers.join(address).slots
	defer client.helpers.leave(address)
	// A helper that has not started when the jobs run out is not needed.
	starting, stopStarting := context.WithCancel(ctx)
	defer stopStarting()

	var helpers sync.WaitGroup
	for range min(b.count, client.options.PerAddress) {
		helpers.Go(func() {
			if err := allowance.Acquire(starting, 1); err != nil {
				return
			}
			defer allowance.Release(1)
			helper, err := client.Open(starting, b.parent.target)
			if err != nil {
				return
			}
			defer helper.Close()
			defer stopStarting()
			b.help(ctx, helper)
		})
	}
	helpers.Wait()
}

func (b *batch) help(ctx context.Context, helper *Session) {
	helper.target.KeepAlive = true
	helper.addresses = maps.Clone(b.parent.addresses)
	helper.throttle = b.throttle
	defer func() {
		value := recover()
		b.mu.Lock()
		defer b.mu.Unlock()
		if value != nil {
			b.panicked = value
		}
		if helper.localFault != nil {
			b.parent.localFault = helper.localFault
		}
	}()
	b.work(ctx, helper)
}

func (b *batch) work(ctx context.Context, s *Session) {
	get := func(request web.Request) *web.Response { return s.Get(ctx, request) }
	for {
		index := int(b.next.Add(1)) - 1
		if index >= b.count {
			return
		}
		b.job(index, get)
	}
}
