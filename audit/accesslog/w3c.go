package accesslog

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"
)

// w3cColumns has the position of each column that is read, counted from 1. Zero means that the log lacks it.
type w3cColumns struct {
	count                                                 int
	date, clock, host, client, path, query, status, agent int
}

// readW3CDirective takes the columns from a #Fields line. They can change within a file.
func (r *reader) readW3CDirective(line string) {
	list, isFields := strings.CutPrefix(strings.ToLower(line), "#fields:")
	if !isFields {
		return
	}
	names := strings.Fields(list)
	find := func(name string) int { return slices.Index(names, name) + 1 }
	r.columns = w3cColumns{
		count: len(names),
		date:  find("date"),
		clock: find("time"),
		// In CloudFront's logs, cs(Host) is CloudFront's own name for the site.
		host:   cmp.Or(find("x-host-header"), find("cs-host")),
		client: find("c-ip"),
		path:   find("cs-uri-stem"),
		query:  find("cs-uri-query"),
		status: find("sc-status"),
		agent:  find("cs(user-agent)"),
	}
}

// parseW3C reads a line of IIS, which has spaces between its fields, or of CloudFront, which has tabs.
func (r *reader) parseW3C(line string) bool {
	columns := &r.columns
	if columns.path == 0 || columns.status == 0 {
		return false
	}
	isCloudFront := strings.Contains(line, "\t")
	separator := " "
	if isCloudFront {
		separator = "\t"
	}
	fields := r.split(line, separator)
	if len(fields) != columns.count {
		return false
	}
	field := func(position int) string {
		if position == 0 {
			return ""
		}
		return orEmpty(fields[position-1])
	}
	at, hasTime := r.days.timeAt(time.DateOnly, field(columns.date), field(columns.clock), "+0000")
	status, hasStatus := parseStatus(fields[columns.status-1])
	target, agent := field(columns.path), field(columns.agent)
	if query := field(columns.query); query != "" {
		target += "?" + query
	}
	if isCloudFront {
		target = unescapeOnce(target)
		agent = unescapeOnce(agent)
	} else {
		agent = strings.ReplaceAll(agent, "+", " ")
	}
	r.request = Request{
		Time:      at,
		Host:      field(columns.host),
		Client:    field(columns.client),
		Status:    status,
		UserAgent: agent,
	}
	r.request.setURL(target)
	if hasTime && hasStatus && columns.agent == 0 {
		r.WithoutUserAgent++
	}
	return hasTime && hasStatus
}

// unescapeOnce undoes the percent-encoding that CloudFront adds to every value.
func unescapeOnce(value string) string {
	if unescaped, err := url.PathUnescape(value); err == nil {
		return unescaped
	}
	return value
}

// split returns fields that are valid until it is called again.
func (r *reader) split(text, separator string) []string {
	r.fields = r.fields[:0]
	for field := range strings.SplitSeq(text, separator) {
		r.fields = append(r.fields, field)
	}
	return r.fields
}
