// Package origin gives a site its identity: scheme, host and port.
package origin

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// MaxURLLength is the longest URL accepted anywhere, in bytes.
const MaxURLLength = 16_384

// Origin is what one robots.txt governs. The zero value is no site at all.
type Origin struct {
	Scheme string
	Host   string // in lower case and punycode; an IPv6 address has no brackets
	Port   string // empty for the scheme's default
}

// Parse reads a site as people type it: a domain, or any URL on it. It also
// returns the path, if any. The scheme is https unless one is given.
func Parse(text string) (o Origin, path string, err error) {
	text = words.Tidy(text)
	if strings.Contains(strings.SplitN(strings.Replace(text, "//", "", 1), "/", 2)[0], "@") {
		// The value is not repeated, as it may hold a password.
		return Origin{}, "", errors.New("a site with an @ in it is an e-mail address or holds a password; give only the domain, and any password as basic_auth")
	}
	full := text
	if scheme, _, ok := strings.Cut(text, "://"); !ok || strings.ContainsAny(scheme, "/?") {
		full = "https://" + strings.TrimPrefix(text, "//")
	}
	// Only the host is parsed, so that a stray % in a page's path does no harm.
	end := strings.Index(full, "://") + len("://")
	if i := strings.IndexAny(full[end:], "/?#"); i >= 0 {
		full, path = full[:end+i], full[end+i:]
	}
	u, err := url.Parse(full)
	if err == nil && !strings.HasSuffix(u.Host, ":") {
		if o, err = Of(u); err == nil {
			return o, path, nil
		}
	}
	return Origin{}, "", fmt.Errorf("%s is not a site; write a domain such as example.com, or an http or https URL", words.Quote(text))
}

// The usual Lookup profile rejects names that work, such as my_host and r3---sn.
var hostProfile = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.VerifyDNSLength(true), idna.BidiRule())

// Of returns the origin of an http or https URL.
func Of(u *url.URL) (Origin, error) {
	o := Origin{Scheme: u.Scheme, Host: u.Hostname()}
	if o.Scheme != "http" && o.Scheme != "https" {
		return Origin{}, errors.New("it is not an http or https address")
	}
	if u.Port() != "" {
		port, err := strconv.ParseUint(u.Port(), 10, 16)
		if err != nil || port == 0 {
			return Origin{}, errors.New("its port is not a number from 1 to 65535")
		}
		if text := strconv.FormatUint(port, 10); text != o.DialPort() {
			o.Port = text
		}
	}
	if addr, err := netip.ParseAddr(o.Host); err == nil {
		o.Host = addr.String()
		return o, nil
	}
	host, err := hostProfile.ToASCII(strings.TrimSuffix(o.Host, "."))
	if err != nil || strings.Trim(host, "0123456789.") == "" || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
		return Origin{}, errors.New("its host name is not valid")
	}
	o.Host = host
	return o, nil
}

// IsZero reports whether there is no site.
func (o Origin) IsZero() bool { return o.Host == "" }

// DialPort returns the port, even if it is the default.
func (o Origin) DialPort() string {
	switch {
	case o.Port != "":
		return o.Port
	case o.Scheme == "http":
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
	if err != nil { // only a stray % gets here
		u = &url.URL{Path: path}
	}
	u.Scheme, u.Host = o.Scheme, o.Authority()
	return u
}

// Twin returns the origin with "www." added or removed. An IP address has none.
func (o Origin) Twin() (Origin, bool) {
	if _, err := netip.ParseAddr(o.Host); err == nil || !strings.Contains(o.Host, ".") {
		return o, false
	}
	if bare, ok := strings.CutPrefix(o.Host, "www."); ok {
		o.Host = bare
	} else {
		o.Host = "www." + o.Host
	}
	return o, true
}
