package origin

import (
	"errors"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// ErrHasAtSign is the error for a site with an @ before its path. It does not
// repeat the text, which may contain a password.
var ErrHasAtSign = errors.New(
	"a site with an @ in it is an e-mail address or holds a password; " +
		"give only the domain, and any password as basic_auth",
)

// NotASiteError is the error for any other text that is not a site.
type NotASiteError struct {
	Text string
}

func (e *NotASiteError) Error() string {
	return words.Quote(e.Text) + " is not a site; write a domain such as example.com, or an http or https URL"
}

// Parse reads a site as people type it: a domain, or any URL on it. It also
// returns the path, if any. The scheme is https unless one is given. The error
// is [ErrHasAtSign] or a [*NotASiteError].
func Parse(text string) (o Origin, path string, err error) {
	text = words.Tidy(text)
	if hasAtSignBeforePath(text) {
		return Origin{}, "", ErrHasAtSign
	}
	// The path is not parsed, so a stray % in it is not an error.
	site, path := cutPath(text)
	u, err := url.Parse(site)
	if err != nil || strings.HasSuffix(u.Host, ":") {
		return Origin{}, "", &NotASiteError{Text: text}
	}
	o, err = Of(u)
	if err != nil {
		return Origin{}, "", &NotASiteError{Text: text}
	}
	return o, path, nil
}

func hasAtSignBeforePath(text string) bool {
	withoutSlashes := strings.Replace(text, "//", "", 1)
	beforePath, _, _ := strings.Cut(withoutSlashes, "/")
	return strings.Contains(beforePath, "@")
}

// cutPath splits text after the host and port. The first part always has a scheme.
func cutPath(text string) (site, path string) {
	scheme, rest, found := strings.Cut(text, "://")
	// A "://" after a slash or a question mark is part of the path.
	if !found || strings.ContainsAny(scheme, "/?") {
		scheme = "https"
		rest = strings.TrimPrefix(text, "//")
	}
	end := strings.IndexAny(rest, "/?#")
	if end < 0 {
		end = len(rest)
	}
	return scheme + "://" + rest[:end], rest[end:]
}

// AbsoluteURL parses an http or https URL that has a host, or returns nil.
func AbsoluteURL(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || !isWebScheme(u.Scheme) {
		return nil
	}
	return u
}

func isWebScheme(scheme string) bool { return scheme == "http" || scheme == "https" }

// Of returns the origin of an http or https URL.
func Of(u *url.URL) (Origin, error) {
	if !isWebScheme(u.Scheme) {
		return Origin{}, errors.New("it is not an http or https address")
	}
	port, err := normalizePort(u.Port(), u.Scheme)
	if err != nil {
		return Origin{}, err
	}
	host, err := normalizeHost(u.Hostname())
	if err != nil {
		return Origin{}, err
	}
	return Origin{Scheme: u.Scheme, Host: host, Port: port}, nil
}

// normalizePort returns the port without leading zeros, or "" for the scheme's default.
func normalizePort(text, scheme string) (string, error) {
	if text == "" {
		return "", nil
	}
	number, err := strconv.ParseUint(text, 10, 16)
	if err != nil || number == 0 {
		return "", errors.New("its port is not a number from 1 to 65535")
	}
	port := strconv.FormatUint(number, 10)
	if port == defaultPort(scheme) {
		return "", nil
	}
	return port, nil
}

// hostProfile replaces idna.Lookup, which rejects names that work, such as my_host and r3---sn.
var hostProfile = idna.New(
	idna.MapForLookup(),
	idna.StrictDomainName(false),
	idna.CheckHyphens(false),
	idna.VerifyDNSLength(true),
	idna.BidiRule(),
)

func normalizeHost(text string) (string, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String(), nil
	}
	host, err := hostProfile.ToASCII(strings.TrimSuffix(text, "."))
	isMistypedAddress := containsOnly(host, "0123456789.")
	hasValidCharacters := containsOnly(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.")
	if err != nil || isMistypedAddress || !hasValidCharacters {
		return "", errors.New("its host name is not valid")
	}
	return host, nil
}

func containsOnly(text, characters string) bool { return strings.Trim(text, characters) == "" }
