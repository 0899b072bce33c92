package web

import (
	"io"
	"net/http"
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

const (
	// MaxRobotsSize is how much of a robots.txt is downloaded. It is more than
	// crawlers read, so that the rules they lose can be named.
	MaxRobotsSize = 2 << 20
	// See RFC 9309, section 2.3.1.2.
	maxRobotsRedirects = 5
)

// RobotsTxt is a robots.txt as it was fetched.
type RobotsTxt struct {
	*Response
	State result.FetchState
	// File is empty if the site has none, and nil if its rules are unknown.
	File *robots.File
	// SourceLine shows that a local file is source code or a template, if it is.
	SourceLine *robots.Line
}

// LocalRobotsTxt returns a file that was not fetched. servedAt is the URL that it stands for, or nil.
func LocalRobotsTxt(text string, servedAt *url.URL) *RobotsTxt {
	return &RobotsTxt{Response: &Response{URL: servedAt}, State: result.Found, File: robots.Parse(text)}
}

// UnlessSource returns the file with unknown rules if it is source code or a template, and otherwise as it is.
func (r *RobotsTxt) UnlessSource() *RobotsTxt {
	line, isSource := FirstSourceLine(r.File)
	if !isSource {
		return r
	}
	return &RobotsTxt{Response: r.Response, State: result.SourceCode, SourceLine: &line}
}

// ParkedBy returns the file with unknown rules. The file of a parked domain is the parking service's, not the site's.
func (r *RobotsTxt) ParkedBy(service string) *RobotsTxt {
	response := *r.Response
	response.Parking = service
	return &RobotsTxt{Response: &response, State: result.Refused}
}

// Describe is [Response.Describe], and knows about local files too.
func (r *RobotsTxt) Describe() string {
	if r.SourceLine != nil {
		return "is source code or a template"
	}
	if r.Parking != "" {
		return "belongs to a parked, expired or suspended domain, and not to the site"
	}
	return r.Response.Describe()
}

// Text returns the file's text. It is empty unless the state is Found.
func (r *RobotsTxt) Text() string {
	if r.File == nil {
		return ""
	}
	return r.File.Text()
}

type robotsKey struct {
	origin    origin.Origin
	anonymous bool
	asCrawler string
}

// RobotsTxt returns the robots.txt at the root of an origin, which may be another site's.
func (s *Server) RobotsTxt(of origin.Origin, visitor Visitor) *RobotsTxt {
	return s.robotsTxt(robotsKey{origin: of, anonymous: s.omitsSecrets(visitor, of)})
}

// RobotsTxtAs returns the site's robots.txt as it is served to a request with credentials and a crawler's User-Agent.
func (s *Server) RobotsTxtAs(userAgent string) *RobotsTxt {
	return s.robotsTxt(robotsKey{origin: s.origin, asCrawler: userAgent})
}

func (s *Server) robotsTxt(key robotsKey) *RobotsTxt {
	if s.robots[key] == nil {
		s.robots[key] = s.fetchRobotsTxt(key)
	}
	return s.robots[key]
}

func (s *Server) fetchRobotsTxt(key robotsKey) *RobotsTxt {
	var text string
	response := s.get(Request{
		URL:          key.origin.URL("/robots.txt"),
		Anonymous:    key.anonymous,
		AsCrawler:    key.asCrawler,
		MaxRedirects: maxRobotsRedirects,
		Read: func(answer *Response, body io.Reader) bool {
			if !IsSuccess(answer.Status) {
				return true
			}
			content, _ := io.ReadAll(io.LimitReader(body, MaxRobotsSize)) // the fetch reports a failure
			text = string(content)
			// Past this size, all that crawlers read has come.
			return len(text) > robots.MaxSize
		},
	})
	fetched := &RobotsTxt{Response: response, State: stateOf(response)}
	switch fetched.State {
	case result.Found:
		fetched.File = robots.Parse(text)
	case result.Missing:
		fetched.File = robots.Parse("")
	}
	return fetched
}

func stateOf(response *Response) result.FetchState {
	switch {
	case response.Failure != nil:
		return result.Unreachable
	case response.IsStandIn():
		return result.Refused
	case response.TooManyRedirects || response.IsGone():
		return result.Missing
	case response.IsServerError():
		return result.ServerError
	case response.Status >= http.StatusBadRequest:
		return result.Refused
	}
	return result.Found
}
