// Package origin identifies a site by its scheme, host and port.
package origin

import (
	"net"
	"net/netip"
	"net/url"
	"strings"
)

// MaxURLLength is the longest URL accepted anywhere, in bytes.
const MaxURLLength = 16_384

// Origin is the site that one robots.txt applies to. The zero value is no site.
type Origin struct {
	Scheme string
	Host   string // in lower case and punycode; an IPv6 address has no brackets
	Port   string // empty for the scheme's default
}

// IsZero reports whether there is no site.
func (o Origin) IsZero() bool { return o.Host == "" }

// DialPort returns the port, even if it is the default.
func (o Origin) DialPort() string {
	if o.Port != "" {
		return o.Port
	}
	return defaultPort(o.Scheme)
}

func defaultPort(scheme string) string {
	if scheme == "http" {
		return "80"
	}
	return "443"
}

// Authority returns the host, and the port unless it is the default.
func (o Origin) Authority() string {
	if o.Port != "" {
		return net.JoinHostPort(o.Host, o.Port)
	}
	if strings.Contains(o.Host, ":") {
		return "[" + o.Host + "]"
	}
	return o.Host
}

func (o Origin) String() string { return o.Scheme + "://" + o.Authority() }

// URL returns the origin with a path that is already escaped.
func (o Origin) URL(path string) *url.URL {
	u, err := url.ParseRequestURI(path)
	if err != nil { // the path has a % that starts no escape
		u = &url.URL{Path: path}
	}
	u.Scheme = o.Scheme
	u.Host = o.Authority()
	return u
}

// Twin returns the origin with "www." added or removed. An IP address or a
// name without a dot has no twin.
func (o Origin) Twin() (Origin, bool) {
	_, err := netip.ParseAddr(o.Host)
	isAddress := err == nil
	if isAddress || !strings.Contains(o.Host, ".") {
		return o, false
	}
	if bare, ok := strings.CutPrefix(o.Host, "www."); ok {
		o.Host = bare
	} else {
		o.Host = "www." + o.Host
	}
	return o, true
}
