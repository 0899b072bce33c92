package fetch

import (
	"context"
	"net/netip"
	"slices"
)

// allowedAddresses is the address guard. It leaves out private addresses, unless the
// user listed a site that is on a private network itself.
func (s *Session) allowedAddresses(ctx context.Context, addrs []netip.Addr, viaProxy bool) []netip.Addr {
	if !slices.ContainsFunc(addrs, isPrivate) || s.siteIsPrivate(ctx) {
		return addrs
	}
	if viaProxy {
		return nil // the proxy might choose the private one
	}
	return slices.DeleteFunc(slices.Clone(addrs), isPrivate)
}

func (s *Session) siteIsPrivate(ctx context.Context) bool {
	host, _, _ := s.destination(s.target.Origin)
	addrs, err := s.resolve(ctx, host)
	isPublic := func(addr netip.Addr) bool { return !isPrivate(addr) }
	return err == nil && !slices.ContainsFunc(addrs, isPublic)
}

// reserved are the ranges that are not public, although netip calls them global.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b:1::/48"),
	netip.MustParsePrefix("fec0::/10"),
}

// An address in nat64 stands for the IPv4 address in its last four bytes.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

func isPrivate(addr netip.Addr) bool {
	addr = addr.WithZone("")
	if nat64.Contains(addr) {
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	isReserved := slices.ContainsFunc(reserved, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
	return isReserved || addr.IsPrivate() || !addr.IsGlobalUnicast()
}
