package accesslog

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Servers' owners put the host in several places of the combined format. This file knows the usual ones.

// hostAndClient reads the fields before the time. It starts from their end,
// because syslog and Docker put their own text before a line.
func hostAndClient(fields string) (host, client string) {
	before, hasDash := strings.CutSuffix(fields, " - -")
	if !hasDash {
		before, _, hasDash = strings.CutLast(fields, " - ")
	}
	if !hasDash {
		// The host may stand in place of the first dash.
		client, rest := cutField(fields)
		second, _ := cutField(rest)
		return orNoHost(second), client
	}
	if !strings.Contains(before, " ") {
		// Or in place of the user's name.
		return hostInPlaceOfUser(fields[len(before)+len(" - "):]), before
	}
	first, client, _ := strings.CutLast(before, " ")
	// Before a proxy's address, or none, stands the visitor's.
	if !isPublic(parseAddress(client)) && parseAddress(first).IsValid() {
		return "", first
	}
	if strings.HasSuffix(first, ",") || !isHostName(first) {
		return "", client
	}
	return first, client
}

// hostInPlaceOfUser tells a host from a user's name, such as "first.last", by its ending.
func hostInPlaceOfUser(field string) string {
	if orNoHost(field) == "" {
		return ""
	}
	name, _, _ := strings.Cut(strings.ToLower(field), ":")
	suffix, isRegistered := publicsuffix.PublicSuffix(name)
	if !isRegistered && !strings.Contains(suffix, ".") {
		return ""
	}
	return field
}

func isPublic(address netip.Addr) bool { return address.IsGlobalUnicast() && !address.IsPrivate() }

// hostAtEnd reads the fields after the User-Agent: host=HOST, or "HOST" sn=NAME as in NGINX Amplify's format.
func hostAtEnd(fields string) string {
	if before, _, found := strings.Cut(fields, `" sn=`); found {
		_, host, _ := strings.CutLast(before, `"`)
		return orNoHost(host)
	}
	for field := range strings.FieldsSeq(fields) {
		if host, found := strings.CutPrefix(field, "host="); found {
			return orNoHost(strings.Trim(host, `",`))
		}
	}
	return ""
}

// orNoHost is for a field that may hold something else.
func orNoHost(field string) string {
	if !strings.Contains(field, ".") || !isHostName(field) {
		return ""
	}
	return field
}

// isHostName allows a port. nginx calls a server without a name "_".
func isHostName(text string) bool {
	name, port, hasPort := strings.Cut(text, ":")
	return name != "" && name != "-" && name != "_" && !strings.ContainsAny(name, " @[") &&
		(!hasPort || port != "" && strings.Trim(port, "0123456789") == "")
}
