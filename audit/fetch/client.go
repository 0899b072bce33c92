// Package fetch gets files from strangers' servers: politely, within deadlines,
// and without being led to addresses or giving away secrets that it should not.
package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// Options are the settings of the config's fetch section.
type Options struct {
	Timeout     time.Duration // of one attempt: connecting, headers, body and redirects
	Retries     int
	Concurrency int
	PerAddress  int
	UserAgent   string
	Roots       *x509.CertPool // nil for the system's
	Network     Network
}

// Defaults returns the settings that apply unless a config changes them.
func Defaults() Options {
	return Options{Timeout: 10 * time.Second, Retries: 2, Concurrency: 1024, PerAddress: 8, UserAgent: "robotsaudit/1 (robots.txt audit)"}
}

// Network is the way out. Nil fields mean the real thing; the demo and tests
// put their own servers behind real-looking names.
type Network struct {
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy  func(*url.URL) (*url.URL, error)
}

// Client holds the limits that all sites share.
type Client struct {
	Options
	workers chan struct{}
	lookups chan struct{}
	servers gates
}

// NewClient returns a client. It lowers the concurrency to what the process's
// limit on open files allows.
func NewClient(options Options) *Client {
	if options.Network.Lookup == nil {
		options.Network.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if options.Network.Dial == nil {
		options.Network.Dial = (&net.Dialer{KeepAlive: -1}).DialContext
	}
	if options.Network.Proxy == nil {
		options.Network.Proxy = httpproxy.FromEnvironment().ProxyFunc()
	}
	// A worker holds one connection, or two sockets for a look-up. Resolvers
	// drop packets under a burst, so look-ups have a smaller limit of their own.
	const reservedFiles, maxLookups = 24, 64
	workers := max(1, min(options.Concurrency, (openFileLimit()-reservedFiles)/2))
	return &Client{
		Options: options,
		workers: make(chan struct{}, workers),
		lookups: make(chan struct{}, maxLookups),
		servers: gates{width: options.PerAddress, open: map[string]*gate{}},
	}
}

// Target is a site, and how to reach it.
type Target struct {
	Origin    origin.Origin
	ConnectTo string      // "host" or "host:port" to dial in its place
	Header    http.Header // secrets: sent to this origin only
	KeepAlive bool        // more than robots.txt will be asked for
}

// Open waits for a free worker and returns the site's session, which holds that
// worker until Close, except while it waits.
func (c *Client) Open(ctx context.Context, target Target) (*Session, error) {
	if err := acquire(ctx, c.workers); err != nil {
		return nil, err
	}
	s := &Session{client: c, target: target, working: true}
	s.transport = &http.Transport{
		Proxy:                  func(r *http.Request) (*url.URL, error) { return routeOf(r.Context()).proxy, nil },
		DialContext:            c.dial,
		TLSClientConfig:        &tls.Config{RootCAs: c.Roots, MinVersion: tls.VersionTLS12},
		TLSHandshakeTimeout:    c.Timeout, // a handshake outlives its request otherwise
		DisableKeepAlives:      !target.KeepAlive,
		MaxIdleConns:           1,
		MaxResponseHeaderBytes: maxHeaderBytes,
		WriteBufferSize:        512,
		ReadBufferSize:         1024,
	}
	if target.Header == nil {
		s.transport.TLSClientConfig.CurvePreferences = quickCurves
	}
	return s, nil
}

const maxHeaderBytes = 256 << 10

// quickCurves are offered first where no secret is at stake. P-256, which TLS 1.3
// requires of every server, costs a third less than X25519 and half of ML-KEM.
// A server that refuses them is offered everything.
var quickCurves = []tls.CurveID{tls.CurveP256, tls.CurveP384}
