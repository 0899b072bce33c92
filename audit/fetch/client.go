// Package fetch gets files from strangers' servers. It keeps to limits and deadlines, sends
// a site's secrets only to that site, and does not let a public site lead it to a private address.
package fetch

import (
	"cmp"
	"context"
	"crypto/x509"
	"net"
	"net/netip"
	"net/url"
	"runtime"
	"time"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/sync/semaphore"
)

// Options are the settings of the config's fetch section. A zero field means its default, except for Retries.
type Options struct {
	Timeout     time.Duration // of one attempt: the waits for connecting, redirects, headers and body
	Retries     int
	Concurrency int
	PerAddress  int
	UserAgent   string
	Roots       *x509.CertPool // nil for the system's
	Network     Network
}

// Defaults returns the settings that apply unless a config changes them.
func Defaults() Options {
	return Options{
		Timeout:     10 * time.Second,
		Retries:     2,
		Concurrency: 1024,
		PerAddress:  8,
		UserAgent:   "robotsaudit/1 (robots.txt audit)",
	}
}

// Network is how hosts are reached. A nil field means the real network. The
// demo and the tests set them, to put their own servers behind real-looking names.
type Network struct {
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy  func(*url.URL) (*url.URL, error)
}

func (o Options) withDefaults() Options {
	defaults := Defaults()
	o.Timeout = cmp.Or(o.Timeout, defaults.Timeout)
	o.Concurrency = cmp.Or(o.Concurrency, defaults.Concurrency)
	o.PerAddress = cmp.Or(o.PerAddress, defaults.PerAddress)
	o.UserAgent = cmp.Or(o.UserAgent, defaults.UserAgent)
	if o.Network.Lookup == nil {
		o.Network.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if o.Network.Dial == nil {
		o.Network.Dial = (&net.Dialer{KeepAlive: -1}).DialContext
	}
	if o.Network.Proxy == nil {
		o.Network.Proxy = httpproxy.FromEnvironment().ProxyFunc()
	}
	return o
}

// Client holds the limits that all sites share.
type Client struct {
	options Options
	workers *semaphore.Weighted
	lookups *semaphore.Weighted
	cores   chan struct{} // holds a value for each costly Read that is at work
	servers *serverLimits
	helpers *serverLimits // the sessions that [Session.Parallel] opens
}

const (
	// reservedFiles are kept free for the history, the reports and the standard streams.
	reservedFiles = 24
	// A worker holds one connection, or two sockets for a look-up.
	filesPerWorker = 2
	// Resolvers drop packets in a burst, so look-ups have a smaller limit of their own.
	maxLookups = 64
)

// NewClient returns a client. It lowers the concurrency to fit the process's limit on open files.
func NewClient(options Options) *Client {
	options = options.withDefaults()
	affordable := max(1, (openFileLimit()-reservedFiles)/filesPerWorker)
	return &Client{
		options: options,
		workers: semaphore.NewWeighted(int64(min(options.Concurrency, affordable))),
		lookups: semaphore.NewWeighted(maxLookups),
		cores:   make(chan struct{}, runtime.GOMAXPROCS(0)),
		servers: newServerLimits(options.PerAddress),
		helpers: newServerLimits(options.PerAddress),
	}
}
