//go:build linux

package main

import (
	"fmt"
	"net"
	"net/netip"
)

const siteNameFormat = "site-%d.test"

// A site's IP address is 127 and then its number as three digits in this base.
// The first and last digits have 1 added, so site 0 is 127.1.0.1.
const addressBase = 250

func siteName(site int) string {
	return fmt.Sprintf(siteNameFormat, site)
}

// siteNamed is the inverse of siteName. It ignores what follows the name, such as a final dot.
func siteNamed(name string) (site int, ok bool) {
	_, err := fmt.Sscanf(name, siteNameFormat, &site)
	return site, err == nil
}

func siteIP(site int) netip.Addr {
	high := site / addressBase / addressBase
	middle := site / addressBase % addressBase
	low := site % addressBase
	return netip.AddrFrom4([4]byte{127, byte(high + 1), byte(middle), byte(low + 1)})
}

// siteAt is the inverse of siteIP.
func siteAt(addr net.Addr) int {
	ip := addr.(*net.TCPAddr).AddrPort().Addr().Unmap().As4()
	high := int(ip[1]) - 1
	middle := int(ip[2])
	low := int(ip[3]) - 1
	return (high*addressBase+middle)*addressBase + low
}
