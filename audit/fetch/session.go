package fetch

import (
	"context"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// Target is a site, and how to reach it.
type Target struct {
	Origin    origin.Origin
	ConnectTo string      // the "host" or "host:port" to dial in its place
	Header    http.Header // secrets, which are sent to this origin only
	KeepAlive bool        // more than robots.txt will be asked for
}

// Session makes one site's requests, one at a time, on the site's own connection.
type Session struct {
	client      *Client
	target      Target
	holdsWorker bool
	addresses   map[string][]netip.Addr // each name is resolved once, so its answer cannot change
	localFault  error
	dialled     atomic.Pointer[string] // net/http dials in a goroutine of its own
	throttle    *throttle              // nil unless this is a helper of [Session.Parallel]

	isRepeatingTimeout bool // the last attempt at the current URL timed out

	transport      *http.Transport // nil until the first request
	carriesSecrets bool            // the kind of transport
}

// Open waits for a free worker and returns the site's session. The session
// holds that worker until Close, except while it waits.
func (c *Client) Open(ctx context.Context, target Target) (*Session, error) {
	if err := c.workers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return &Session{client: c, target: target, holdsWorker: true}, nil
}

// Close ends the session.
func (s *Session) Close() { s.releaseWorker() }

// Err reports that this machine ran out of something during the session. The
// answers then say nothing about the site.
func (s *Session) Err() error { return s.localFault }

// Server returns the "host:port" that was last dialled for the site. It is empty if none was, as behind a proxy.
func (s *Session) Server() string {
	if address := s.dialled.Load(); address != nil {
		return *address
	}
	return ""
}

func (s *Session) releaseWorker() {
	s.closeConnection()
	if s.holdsWorker {
		s.holdsWorker = false
		s.client.workers.Release(1)
	}
}

func (s *Session) reacquireWorker(ctx context.Context) error {
	err := s.client.workers.Acquire(ctx, 1)
	s.holdsWorker = err == nil
	return err
}

// sleep waits without a worker, so that a site which only waits never delays the others.
func (s *Session) sleep(ctx context.Context, d time.Duration) error {
	s.releaseWorker()
	select {
	case <-time.After(d):
		return s.reacquireWorker(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}
