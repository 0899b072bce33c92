package fetch

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// route is where one request goes. It is settled before dialling, and the dialer
// uses these same addresses, so the address guard judges what is really dialled.
type route struct {
	proxy  *url.URL
	addrs  []netip.Addr
	port   string
	server string // what the limit per address counts by
	// dialled receives each address that is tried. It is nil on the way to another origin than the site's.
	dialled *atomic.Pointer[string]
	// request is the request's context. The one that net/http gives to a dial has no deadline.
	request context.Context
}

type routeKey struct{}

func withRoute(ctx context.Context, r route) context.Context {
	r.request = ctx
	return context.WithValue(ctx, routeKey{}, &r)
}

func routeOf(ctx context.Context) *route { return ctx.Value(routeKey{}).(*route) }

func (s *Session) routeTo(ctx context.Context, to origin.Origin) (route, error) {
	host, port, overridden := s.destination(to)
	r := route{port: port, server: host}
	if !overridden {
		proxy, err := s.client.options.Network.Proxy(to.URL("/"))
		if err != nil {
			// The library's message would repeat the proxy's password.
			return route{}, web.PermanentFailure("the proxy setting in HTTPS_PROXY or HTTP_PROXY is not a valid URL")
		}
		r.proxy = proxy
	}
	if r.proxy != nil && to.Host == s.target.Origin.Host {
		return r, nil
	}

	addrs, err := s.resolve(ctx, host)
	if err != nil && r.proxy != nil {
		return r, nil // behind a proxy, outside names often resolve only there
	}
	if err != nil && overridden {
		return route{}, s.explainConnectTo(err, host)
	}
	if err != nil {
		return route{}, err
	}
	if !overridden {
		addrs = s.allowedAddresses(ctx, addrs, r.proxy != nil)
	}
	if len(addrs) == 0 {
		return route{}, web.PermanentFailure(
			"it leads to %s, a private address that a public site may not send us to", to.Authority())
	}
	r.addrs = addrs
	r.server = addrs[0].String()
	if to == s.target.Origin {
		r.dialled = &s.dialled
	}
	return r, nil
}

// explainConnectTo names the host only to the operator, because it can be the team's own preview server.
func (s *Session) explainConnectTo(err error, host string) error {
	if _, isDNS := errors.AsType[*net.DNSError](err); !isDNS {
		return err
	}
	failure := web.Explain(err, s.client.options.Timeout)
	if !failure.Local {
		failure.Cause = "DNS gave no address for the server under test" + words.OperatorHint("connect_to is "+host)
	}
	return failure
}

// destination applies connect_to. It covers the www twin and other ports too,
// or a redirect would lead back to the old server and that would be judged.
func (s *Session) destination(to origin.Origin) (host, port string, overridden bool) {
	if s.target.ConnectTo == "" {
		return to.Host, to.DialPort(), false
	}
	site := s.target.Origin
	twin, _ := site.Twin()
	if to.Host != site.Host && to.Host != twin.Host {
		return to.Host, to.DialPort(), false
	}
	host, port, err := net.SplitHostPort(s.target.ConnectTo)
	if err != nil { // it has no port
		return strings.Trim(s.target.ConnectTo, "[]"), to.DialPort(), true
	}
	if to.DialPort() != site.DialPort() {
		port = to.DialPort()
	}
	return host, port, true
}

// dial tries the route's addresses in turn, and returns the first failure if all fail.
func (c *Client) dial(ctx context.Context, network, address string) (net.Conn, error) {
	r := routeOf(ctx)
	if r.proxy != nil {
		return c.options.Network.Dial(r.request, network, address)
	}
	var firstErr error
	for i, addr := range r.addrs {
		timeout := c.options.Timeout
		if i < len(r.addrs)-1 {
			timeout /= 3 // leaves time for the next address
		}
		hostAndPort := net.JoinHostPort(addr.String(), r.port)
		if r.dialled != nil {
			r.dialled.Store(&hostAndPort)
		}
		attempt, cancel := context.WithTimeout(r.request, timeout)
		conn, err := c.options.Network.Dial(attempt, network, hostAndPort)
		cancel()
		if err == nil {
			return conn, nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return nil, firstErr
}
