package web

import (
	"bytes"
	"net/http"
)

// FirewallPageSize is how much of a body is searched for the signs of a firewall.
const FirewallPageSize = 4096

// Firewall names the bot protection that made an answer, or returns "". Some answer
// 200 or 202, which would otherwise pass for a file that allows everything.
func Firewall(status int, header http.Header, bodyStart []byte) string {
	has := func(text string) bool { return bytes.Contains(bodyStart, []byte(text)) }
	switch {
	case header.Get("Cf-Mitigated") != "":
		return "Cloudflare"
	case header.Get("X-Amzn-Waf-Action") != "":
		return "AWS WAF"
	case header.Get("X-Vercel-Mitigated") != "":
		return "Vercel"
	case status == http.StatusForbidden && has("Access Denied") && (has("Reference #") || has("Reference&#32;&#35;")):
		return "Akamai"
	case isImpervaChallenge(bodyStart):
		return "Imperva"
	}
	return ""
}

// Ordinary pages behind Imperva load its script too, but they are larger. A
// robots.txt may name the script's path, but not in a src attribute.
func isImpervaChallenge(body []byte) bool {
	return len(body) < FirewallPageSize &&
		bytes.Contains(body, []byte("/_Incapsula_Resource")) &&
		bytes.Contains(bytes.ToLower(body), []byte("src="))
}
