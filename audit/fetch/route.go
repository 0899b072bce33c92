package fetch

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// route is where one request goes. It is settled before dialling, and the
// dialer uses these very addresses, so the guard judges what is really dialled.
type route struct {
	proxy    *url.URL
	addrs    []netip.Addr
	port     string
	server   string          // what the cap per address counts by
	lifetime context.Context // the request's; net/http would let a dial outlive it
}

type routeKey struct{}

func routeOf(ctx context.Context) *route { return ctx.Value(routeKey{}).(*route) }

func (s *Session) route(ctx context.Context, to origin.Origin) (*route, error) {
	host, port, pinned := s.destination(to)
	r := &route{port: port, server: host}
	var err error
	if !pinned {
		if r.proxy, err = s.client.Network.Proxy(to.URL("/")); err != nil {
			// The library's message would repeat the proxy's password.
			return nil, final("the proxy setting in HTTPS_PROXY or HTTP_PROXY is not a valid URL")
		}
	}
	own := to.Host == s.target.Origin.Host
	if r.proxy != nil && own {
		return r, nil
	}
	r.addrs, err = s.resolve(ctx, host)
	if err != nil && r.proxy != nil {
		return r, nil // behind a proxy, outside names often resolve only there
	} else if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(r.addrs, isInternal) && !pinned && !s.siteIsInternal(ctx) {
		public := slices.DeleteFunc(slices.Clone(r.addrs), isInternal)
		if len(public) == 0 || r.proxy != nil {
			return nil, final(fmt.Sprintf("it leads to %s, a private address that a public site may not send us to", to.Authority()))
		}
		r.addrs = public
	}
	r.server = r.addrs[0].String()
	return r, nil
}

// destination applies connect_to. It covers the www twin and other ports too,
// or a redirect would lead back to the old server and judge that instead.
func (s *Session) destination(to origin.Origin) (host, port string, pinned bool) {
	site := s.target.Origin
	if s.target.ConnectTo == "" {
		return to.Host, to.DialPort(), false
	}
	if twin, _ := site.Twin(); to.Host != site.Host && to.Host != twin.Host {
		return to.Host, to.DialPort(), false
	}
	host, port, err := net.SplitHostPort(s.target.ConnectTo)
	if err != nil {
		host = strings.Trim(s.target.ConnectTo, "[]")
	}
	if err != nil || to.DialPort() != site.DialPort() {
		port = to.DialPort()
	}
	return host, port, true
}

// siteIsInternal reports whether the user listed a site on a private network.
func (s *Session) siteIsInternal(ctx context.Context) bool {
	host, _, _ := s.destination(s.target.Origin)
	addrs, err := s.resolve(ctx, host)
	return err == nil && !slices.ContainsFunc(addrs, func(a netip.Addr) bool { return !isInternal(a) })
}

// resolve returns the host's addresses in a stable order, IPv4 first.
func (s *Session) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr.Unmap()}, nil
	}
	if addrs, ok := s.addresses[host]; ok {
		return addrs, nil
	}
	if err := acquire(ctx, s.client.lookups); err != nil {
		return nil, err
	}
	// A look-up that hangs gives its place up, or dead name servers would hold up every site.
	const patience = 500 * time.Millisecond
	release := func() { <-s.client.lookups }
	slow := time.AfterFunc(patience, release)
	ctx, cancel := context.WithTimeout(ctx, s.client.Timeout)
	defer cancel()
	found, err := s.client.Network.Lookup(ctx, host)
	if slow.Stop() {
		release()
	}
	if err != nil || len(found) == 0 {
		return nil, cmp.Or(err, error(&net.DNSError{Name: host, IsNotFound: true}))
	}
	addrs := make([]netip.Addr, len(found))
	for i, addr := range found {
		addrs[i] = addr.Unmap()
	}
	slices.SortFunc(addrs, netip.Addr.Compare)
	if s.addresses == nil {
		s.addresses = map[string][]netip.Addr{}
	}
	s.addresses[host] = addrs
	return addrs, nil
}

// dial tries the route's addresses in turn, leaving time for the next.
func (c *Client) dial(ctx context.Context, network, address string) (conn net.Conn, err error) {
	r := routeOf(ctx)
	if r.proxy != nil {
		return c.Network.Dial(r.lifetime, network, address)
	}
	for i, addr := range r.addrs {
		attempt, cancel := r.lifetime, func() {}
		if i < len(r.addrs)-1 {
			attempt, cancel = context.WithTimeout(attempt, c.Timeout/3)
		}
		conn, failure := c.Network.Dial(attempt, network, net.JoinHostPort(addr.String(), r.port))
		cancel()
		if failure == nil {
			return conn, nil
		}
		err = cmp.Or(err, failure)
	}
	return nil, err
}

var (
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("::/96"), netip.MustParsePrefix("64:ff9b:1::/48"), netip.MustParsePrefix("fec0::/10"),
	}
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

func isInternal(addr netip.Addr) bool {
	if addr = addr.WithZone(""); nat64.Contains(addr) {
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	return !addr.IsGlobalUnicast() || addr.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(addr) })
}
