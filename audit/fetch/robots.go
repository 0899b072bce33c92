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
	// MaxRobotsSize is how much of a robots.txt is downloaded: more than
	// crawlers read, so that the rules they lose can be named.
	MaxRobotsSize = 2 << 20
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
		Read: func(status int, _ http.Header, body io.Reader) error {
			if status/100 != 2 {
				return nil
			}
			buffer := buffers.Get().(*bytes.Buffer)
			defer func() {
				if buffer.Cap() <= 64<<10 { // a rare large one would pin its memory
					buffers.Put(buffer)
				}
			}()
			buffer.Reset()
			_, err := buffer.ReadFrom(io.LimitReader(body, MaxRobotsSize))
			if text = buffer.String(); len(text) > robots.MaxSize {
				return nil // all that crawlers read has come
			}
			return err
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
