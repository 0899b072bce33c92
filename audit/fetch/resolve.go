package fetch

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// slowLookup is when a look-up gives up its slot. Otherwise dead name servers would delay every site.
const slowLookup = 500 * time.Millisecond

// resolve returns the host's addresses in a stable order, IPv4 first.
func (s *Session) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr.Unmap()}, nil
	}
	if addrs, ok := s.addresses[host]; ok {
		return addrs, nil
	}
	found, err := s.client.lookUp(ctx, host)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, &net.DNSError{Name: host, IsNotFound: true}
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

func (c *Client) lookUp(ctx context.Context, host string) ([]netip.Addr, error) {
	if err := c.lookups.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	release := sync.OnceFunc(func() { c.lookups.Release(1) })
	defer release()
	timer := time.AfterFunc(slowLookup, release)
	defer timer.Stop()

	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	return c.options.Network.Lookup(ctx, host)
}
