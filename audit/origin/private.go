package origin

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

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

// IsPrivateAddress reports whether the address cannot be reached from the internet.
func IsPrivateAddress(addr netip.Addr) bool {
	addr = addr.WithZone("")
	if nat64.Contains(addr) {
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	isReserved := slices.ContainsFunc(reserved, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
	return isReserved || addr.IsPrivate() || !addr.IsGlobalUnicast()
}

// localDomains look public, but their names lead to one's own machine or network.
var localDomains = []string{"home.arpa", "ddev.site", "lndo.site", "localtest.me", "lvh.me"}

// IsPrivate reports whether the host alone shows that the origin is not on the internet.
func (o Origin) IsPrivate() bool {
	if addr, err := netip.ParseAddr(o.Host); err == nil {
		return IsPrivateAddress(addr.Unmap())
	}
	if !strings.Contains(o.Host, ".") || slices.ContainsFunc(localDomains, o.IsUnder) {
		return true
	}
	suffix, isListed := publicsuffix.PublicSuffix(o.Host)
	hasRealEnding := isListed || strings.Contains(suffix, ".")
	// Names under .example stand for public sites in documents and in the demo.
	return !hasRealEnding && suffix != "example"
}

// IsUnder reports whether the host is the domain or one of its subdomains.
func (o Origin) IsUnder(domain string) bool {
	return o.Host == domain || strings.HasSuffix(o.Host, "."+domain)
}
