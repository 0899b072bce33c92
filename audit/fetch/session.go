package fetch

import (
	"context"
	"crypto/tls"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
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
	transport   *http.Transport
	holdsWorker bool
	addresses   map[string][]netip.Addr // each name is resolved once, so its answer cannot change
	localFault  error
}

// cheapCurves are offered first where no secret is sent. P-256, which TLS 1.3
// requires of every server, costs a third less than X25519 and half as much as ML-KEM.
var cheapCurves = []tls.CurveID{tls.CurveP256, tls.CurveP384}

// Open waits for a free worker and returns the site's session. The session
// holds that worker until Close, except while it waits.
func (c *Client) Open(ctx context.Context, target Target) (*Session, error) {
	if err := c.workers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	tlsConfig := &tls.Config{RootCAs: c.options.Roots, MinVersion: tls.VersionTLS12}
	if target.Header == nil {
		tlsConfig.CurvePreferences = cheapCurves
	}
	transport := &http.Transport{
		Proxy:                  func(r *http.Request) (*url.URL, error) { return routeOf(r.Context()).proxy, nil },
		DialContext:            c.dial,
		TLSClientConfig:        tlsConfig,
		TLSHandshakeTimeout:    c.options.Timeout, // without it, a handshake outlives its request
		DisableKeepAlives:      !target.KeepAlive,
		MaxIdleConns:           1,
		MaxResponseHeaderBytes: web.MaxHeaderBytes,
		WriteBufferSize:        512,
		ReadBufferSize:         1024,
	}
	return &Session{client: c, target: target, transport: transport, holdsWorker: true}, nil
}

// Close ends the session.
func (s *Session) Close() { s.releaseWorker() }

// Err reports that this machine ran out of something during the session. The
// answers then say nothing about the site.
func (s *Session) Err() error { return s.localFault }

func (s *Session) releaseWorker() {
	s.transport.CloseIdleConnections()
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
