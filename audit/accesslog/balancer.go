package accesslog

import (
	"strings"
	"time"
)

// parseLoadBalancer reads a line of an AWS load balancer, such as
//
//	TYPE TIME NAME CLIENT:PORT TARGET 0.1 0.1 0.1 200 200 34 366 "GET https://host:443/path HTTP/1.1" "AGENT" …
//
// A classic load balancer leaves out the type.
func (r *reader) parseLoadBalancer(line string) bool {
	// These are counted from the time.
	const clientField, statusField, unquotedFields = 2, 7, 11
	quote := strings.Index(line, ` "`)
	if quote < 0 {
		return false
	}
	fields := r.split(line[:quote], " ")
	if len(fields) == unquotedFields+1 {
		fields = fields[1:]
	}
	if len(fields) != unquotedFields {
		return false
	}
	at, err := time.Parse(time.RFC3339, fields[0])
	status, hasStatus := parseStatus(fields[statusField])
	requestLine, rest, _ := cutQuoted(line[quote+1:])
	agent, _, hasAgent := cutQuoted(rest)
	if err != nil || !hasStatus || !hasAgent {
		return false
	}
	// An IPv6 address has no brackets here, so the port is cut off by hand.
	client, _, _ := strings.CutLast(fields[clientField], ":")
	r.request = Request{Time: at, Client: strings.Trim(client, "[]"), Status: status, UserAgent: orEmpty(agent)}
	r.request.setURL(targetOf(requestLine))
	return true
}
