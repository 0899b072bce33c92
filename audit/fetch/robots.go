package fetch

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
)

// State is what a fetch of robots.txt means.
type State string

// The states. Only the first two say what crawlers see.
const (
	Found       State = "found"
	Missing     State = "missing"
	Refused     State = "refused"
	ServerError State = "server-error"
	Unreachable State = "unreachable"
)

// Known reports whether the rules that crawlers obey were seen.
func (s State) Known() bool { return s == Found || s == Missing }

const (
	// maxRobotsSize is how much of a robots.txt is downloaded: more than
	// crawlers read, so that the rules they lose can be named.
	maxRobotsSize = 2 << 20
	// RFC 9309, section 2.3.1.2.
	maxRobotsRedirects = 5
)

// Robots is a fetched robots.txt.
type Robots struct {
	*Response
	State State
	Text  string // empty unless State is Found
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Robots fetches the robots.txt at the root of an origin.
func (s *Session) Robots(ctx context.Context, of origin.Origin, anonymous bool) Robots {
	var text string
	response := s.Get(ctx, Request{
		URL: of.URL("/robots.txt"), Anonymous: anonymous, MaxRedirects: maxRobotsRedirects,
		Read: func(status int, _ http.Header, body io.Reader) bool {
			if status/100 != 2 {
				return true
			}
			buffer := buffers.Get().(*bytes.Buffer)
			defer func() {
				if buffer.Cap() <= 64<<10 { // a rare large one would pin its memory
					buffers.Put(buffer)
				}
			}()
			buffer.Reset()
			_, _ = buffer.ReadFrom(io.LimitReader(body, maxRobotsSize)) // Get sees any failure
			text = buffer.String()
			return len(text) > robots.MaxSize // all that crawlers read has come
		},
	})
	result := Robots{Response: response}
	switch status := response.Status; {
	case response.Failure != nil:
		result.State = Unreachable
	case response.Firewall != "":
		result.State = Refused
	case response.Endless || status == http.StatusNotFound || status == http.StatusGone:
		result.State = Missing
	case status >= http.StatusInternalServerError:
		result.State = ServerError
	case status >= http.StatusBadRequest:
		result.State = Refused
	default:
		result.State, result.Text = Found, text
	}
	return result
}
