// Package accesslog reads a web server's access log. It recognises the format line by line:
// Apache's and nginx's combined format, W3C (IIS and CloudFront), AWS load balancers, and the
// JSON of Cloudflare, Caddy and Vercel. Its memory does not grow with the log.
package accesslog

import (
	"io"
	"net/netip"
	"strings"
	"time"
)

// Request is one line of a log. Its texts point into a large buffer, so clone those that you keep.
type Request struct {
	Time time.Time
	// Host is the site as the line names it, perhaps with a port. It is empty if the line names none.
	Host string
	// Client is the sender's address as it was logged.
	Client string
	// URL is a path with its query. It is empty if the client asked for none.
	URL string
	// Status is zero if the server gave no answer.
	Status    int
	UserAgent string
}

// Address returns the zero address if the log has a name or nothing in its place.
func (r *Request) Address() netip.Addr { return parseAddress(r.Client) }

func parseAddress(text string) netip.Addr {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Unmap()
	}
	withPort, _ := netip.ParseAddrPort(text)
	return withPort.Addr().Unmap()
}

// setURL also takes a full URL, which names the host.
func (r *Request) setURL(target string) {
	if strings.HasPrefix(target, "/") {
		r.URL = target
		return
	}
	if _, rest, isFull := strings.Cut(target, "://"); isFull {
		host, path, _ := strings.Cut(rest, "/")
		r.Host = host
		r.URL = "/" + path
	}
}

// Counts are the lines of a log, apart from blank ones and comments.
type Counts struct {
	Lines, Unreadable int
	// WithoutUserAgent are in a format that has no such field.
	WithoutUserAgent int
}

// outcome is what a line turned out to be.
type outcome int

const (
	unreadable outcome = iota
	isRequest
	isRepeat  // it is about a request that has another line too
	isComment // or blank
)

// reader has what one log's lines leave for the next.
type reader struct {
	Counts
	visit   func(*Request)
	request Request

	days          dayCache
	columns       w3cColumns
	fields        []string // reused for each line
	lastRequestID string
}

// Read calls visit for each request of a log, which may be gzipped. visit must not keep the pointer.
func Read(source io.Reader, visit func(*Request)) (Counts, error) {
	text, err := decode(source)
	if err != nil {
		return Counts{}, err
	}
	r := &reader{visit: visit}
	if startsJSONArray(text) {
		err = r.readJSONArrays(text)
	} else {
		err = r.readLines(text)
	}
	return r.Counts, err
}

func (r *reader) count(o outcome) {
	if o != isComment {
		r.Lines++
	}
	switch o {
	case unreadable:
		r.Unreadable++
	case isRequest:
		r.visit(&r.request)
	}
}

func (r *reader) parse(line string) outcome {
	r.request = Request{}
	line = strings.TrimSpace(line)
	switch {
	case line == "":
		return isComment
	case line[0] == '#':
		r.readW3CDirective(line)
		return isComment
	case line[0] == '{':
		return r.parseJSON([]byte(line))
	case r.parseW3C(line), r.parseCombined(line), r.parseLoadBalancer(line):
		return isRequest
	}
	return unreadable
}

// orEmpty returns "" for the dash that logs write in place of a missing value.
func orEmpty(value string) string {
	if value == "-" {
		return ""
	}
	return value
}
