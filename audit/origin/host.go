package origin

import (
	"strings"

	"golang.org/x/net/idna"
)

// SameHost reports whether two names are one host or www twins. It ignores
// letter case and the spelling of international names.
func SameHost(a, b string) bool { return a == b || BareHost(a) == BareHost(b) }

// BareHost returns a name in the form that [SameHost] compares.
func BareHost(host string) string {
	ascii, _ := idna.ToASCII(strings.ToLower(host)) // an invalid name is compared as it is
	return strings.TrimPrefix(ascii, "www.")
}
