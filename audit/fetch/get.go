package fetch

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Request is something to fetch.
type Request struct {
	URL          *url.URL
	Anonymous    bool // leave out the site's secrets, as a crawler would
	MaxRedirects int
	// StopAt, if set, ends the fetch at a redirect to a URL that it accepts.
	StopAt func(*url.URL) bool
	// Read is given each attempt's final answer, unless that is a firewall's.
	// It must bound what it reads. If the body fails, so does the fetch, unless
	// Read reports that enough of it came.
	Read func(status int, header http.Header, body io.Reader) (enough bool)
}

// Get fetches a URL, following redirects and retrying what may be a passing fault.
func (s *Session) Get(ctx context.Context, request Request) *Response {
	var elapsed time.Duration
	for attempt, shortages := 0, 0; ; {
		response := s.attempt(ctx, request)
		elapsed += response.Elapsed
		response.Elapsed = elapsed
		wait, again := retryAfter(response, attempt)
		if response.Failure != nil && response.Failure.ours {
			// Other workers will finish and free what ran out.
			const patience = 10
			if shortages++; shortages > patience {
				s.exhausted, again = response.Failure, false
			}
		} else if attempt++; attempt > s.client.Retries {
			again = false
		}
		if !again || s.idle(ctx, func() error { return sleep(ctx, wait) }) != nil {
			return response
		}
	}
}

// attempt follows redirects hop by hop: http.Client would send secret headers
// to any host, and lose the chain.
func (s *Session) attempt(ctx context.Context, request Request) *Response {
	response := &Response{URL: request.URL}
	for {
		response.Status, response.Header = 0, nil
		if err := s.hop(ctx, request, response); err != nil {
			response.Failure = explain(err, s.client.Timeout)
			if len(response.Redirects) > 0 {
				response.Failure.Cause += " (after a redirect to " + words.Clip(response.URL.String(), 200) + ")"
			}
			return response
		}
		if response.Firewall != "" || !isRedirect(response.Status) {
			return response
		}
		location := response.Header.Get("Location")
		next, err := response.URL.Parse(location)
		if location == "" || err != nil || len(location) > origin.MaxURLLength {
			response.Failure = final(fmt.Sprintf("it redirects (%d) without a usable address: %s", response.Status, words.Quote(location)))
			return response
		}
		next.User, next.Fragment = nil, ""
		if request.StopAt != nil && request.StopAt(next) {
			response.StoppedAt = next
			return response
		}
		if len(response.Redirects) == request.MaxRedirects {
			response.Endless = true
			return response
		}
		response.Redirects = append(response.Redirects, Hop{response.URL.String(), response.Status})
		response.URL = next
	}
}

func isRedirect(status int) bool { return status/100 == 3 }

// hop makes one request. Time spent queuing for the server is not the site's
// fault, so only the request itself counts towards the deadline.
func (s *Session) hop(ctx context.Context, request Request, response *Response) error {
	to, err := origin.Of(response.URL)
	if err != nil {
		return final(err.Error())
	}
	r, err := s.route(ctx, to)
	if err != nil {
		return err
	}
	leave, err := s.enter(ctx, r.server)
	defer leave()
	if err != nil {
		return err
	}
	defer func(start time.Time) { response.Elapsed += time.Since(start) }(time.Now())
	ctx, cancel := context.WithTimeout(ctx, s.client.Timeout-response.Elapsed)
	defer cancel()
	r.lifetime = ctx

	address := *response.URL
	address.Host, address.User = to.Authority(), nil
	address.RawQuery = strings.ReplaceAll(address.RawQuery, " ", "%20")
	header := http.Header{"User-Agent": {s.client.UserAgent}, "Accept": {"*/*"}}
	if to == s.target.Origin && !request.Anonymous {
		maps.Copy(header, s.target.Header)
	}
	req := &http.Request{Method: http.MethodGet, URL: &address, Header: header}
	req = req.WithContext(context.WithValue(ctx, routeKey{}, r))
	answer, err := s.transport.RoundTrip(req)
	if isAlert(err) && s.transport.TLSClientConfig.CurvePreferences != nil {
		s.transport.CloseIdleConnections()
		s.transport = s.transport.Clone()
		s.transport.TLSClientConfig.CurvePreferences = nil
		answer, err = s.transport.RoundTrip(req)
	}
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	response.Status, response.Header = answer.StatusCode, answer.Header
	return read(request, response, answer.Body)
}

func read(request Request, response *Response, stream io.Reader) error {
	watched := &files.Watched{Reader: stream}
	var body io.Reader = watched
	var opening []byte
	if response.Status != http.StatusOK || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain") {
		buffered := bufio.NewReaderSize(body, firewallPageSize)
		opening, _ = buffered.Peek(firewallPageSize) // watched keeps any failure
		body = buffered
	}
	if response.Firewall = firewall(response.Status, response.Header, opening); response.Firewall != "" || isRedirect(response.Status) {
		return nil
	}
	if response.Status < http.StatusOK || response.Status >= 600 {
		return final(fmt.Sprintf("it answers with status %d, which is not an answer to this request", response.Status))
	}
	// The transport has undone gzip, the only encoding that it offered.
	if coding := response.Header.Get("Content-Encoding"); response.Status/100 == 2 && coding != "" && !strings.EqualFold(coding, "identity") && !strings.EqualFold(coding, "utf-8") {
		return final("its answer is encoded as " + words.Quote(coding) + ", which was not asked for and cannot be decoded")
	}
	// An error's status says enough, however its page arrived.
	if enough := request.Read(response.Status, response.Header, body); enough || response.Status/100 != 2 {
		return nil
	}
	return watched.Err
}
