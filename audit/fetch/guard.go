package fetch

import (
	"context"
	"net/netip"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// allowedAddresses is the address guard. It leaves out private addresses, unless the
// user listed a site that is on a private network itself.
func (s *Session) allowedAddresses(ctx context.Context, addrs []netip.Addr, viaProxy bool) []netip.Addr {
	if !slices.ContainsFunc(addrs, origin.IsPrivateAddress) || s.siteIsPrivate(ctx) {
		return addrs
	}
	if viaProxy {
		return nil // the proxy might choose the private one
	}
	return slices.DeleteFunc(slices.Clone(addrs), origin.IsPrivateAddress)
}

func (s *Session) siteIsPrivate(ctx context.Context) bool {
	host, _, _ := s.destination(s.target.Origin)
	addrs, err := s.resolve(ctx, host)
	isPublic := func(addr netip.Addr) bool { return !origin.IsPrivateAddress(addr) }
	return err == nil && !slices.ContainsFunc(addrs, isPublic)
}
