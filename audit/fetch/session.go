package fetch

import (
	"context"
	"net/http"
	"net/netip"
)

// Session makes one site's requests, one at a time, on the site's own connection.
type Session struct {
	client    *Client
	target    Target
	transport *http.Transport
	working   bool                    // holds one of the client's workers
	addresses map[string][]netip.Addr // each name is resolved once, so its answer cannot change
	exhausted error
}

// Close ends the session and frees its worker.
func (s *Session) Close() {
	s.transport.CloseIdleConnections()
	if s.working {
		s.working = false
		<-s.client.workers
	}
}

// Err reports that this machine ran out of something during the session. The
// answers then say nothing about the site.
func (s *Session) Err() error { return s.exhausted }

// HasSecrets reports whether an anonymous request could get another answer.
func (s *Session) HasSecrets() bool { return s.target.Header != nil }

// idle gives the worker and the connection up while wait runs, so that a site
// which only waits never delays the others.
func (s *Session) idle(ctx context.Context, wait func() error) error {
	s.Close()
	if err := wait(); err != nil {
		return err
	}
	err := acquire(ctx, s.client.workers)
	s.working = err == nil
	return err
}

// enter waits until the server has room for one more request.
func (s *Session) enter(ctx context.Context, server string) (leave func(), err error) {
	slots, unjoin := s.client.servers.join(server)
	entered := false
	leave = func() {
		if entered {
			<-slots
		}
		unjoin()
	}
	select {
	case slots <- struct{}{}:
		entered = true
	default:
		err = s.idle(ctx, func() error {
			err := acquire(ctx, slots)
			entered = err == nil
			return err
		})
	}
	return leave, err
}
