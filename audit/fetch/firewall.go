package fetch

import (
	"bytes"
	"net/http"
)

// firewallPageSize is how much of a body is searched for a signature.
const firewallPageSize = 4096

// firewall names the bot protection that made this answer, or returns "". Some
// answer 200 or 202, which would otherwise pass for a file that allows everything.
func firewall(status int, header http.Header, opening []byte) string {
	has := func(text string) bool { return bytes.Contains(opening, []byte(text)) }
	switch {
	case header.Get("Cf-Mitigated") != "":
		return "Cloudflare"
	case header.Get("X-Amzn-Waf-Action") != "":
		return "AWS WAF"
	case header.Get("X-Vercel-Mitigated") != "":
		return "Vercel"
	case status == http.StatusForbidden && has("Access Denied") && (has("Reference #") || has("Reference&#32;&#35;")):
		return "Akamai"
	// Ordinary pages behind Imperva load its script too, but they are not tiny,
	// and a robots.txt may name its path, but in no src attribute.
	case len(opening) < firewallPageSize && has("/_Incapsula_Resource") && bytes.Contains(bytes.ToLower(opening), []byte("src=")):
		return "Imperva"
	}
	return ""
}
