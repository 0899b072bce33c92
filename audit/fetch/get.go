package fetch

import (
	"context"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/standin"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// followRedirects makes one attempt. It does not use http.Client, which would
// send secret headers to any host and lose the chain of redirects.
func (s *Session) followRedirects(ctx context.Context, request web.Request) *web.Response {
	response := &web.Response{URL: request.URL}
	for {
		response.Status = 0
		response.Header = nil
		if err := s.request(ctx, request, response); err != nil {
			response.Failure = web.Explain(err, s.client.options.Timeout)
			if len(response.Redirects) > 0 && !response.Failure.NotAsked {
				response.Failure.NoteRedirect(response.URL.String())
			}
			return response
		}
		if response.IsStandIn() || !isRedirect(response.Status) {
			return response
		}
		next, failure := redirectTarget(response)
		if failure != nil {
			response.Failure = failure
			return response
		}
		response.Match = standin.InRedirect(response.URL, next)
		switch {
		case response.IsStandIn():
			return response
		case len(response.Redirects) == request.MaxRedirects:
			response.TooManyRedirects = true
			return response
		}
		response.Redirects = append(response.Redirects, result.Hop{URL: response.URL.String(), Status: response.Status})
		response.URL = next
	}
}

func isRedirect(status int) bool { return status/100 == 3 }

func redirectTarget(response *web.Response) (*url.URL, *web.Failure) {
	location := response.Header.Get("Location")
	next, err := response.URL.Parse(location)
	if location == "" || err != nil || len(location) > origin.MaxURLLength {
		return nil, web.PermanentFailure(
			"it redirects (%d) without a usable address: %s", response.Status, words.Quote(location))
	}
	next.User = nil
	next.Fragment = ""
	return next, nil
}

// request asks for response.URL once, and fills in the response. Waiting for a
// slot is not the site's fault, so it does not count towards the deadline.
func (s *Session) request(ctx context.Context, request web.Request, response *web.Response) (err error) {
	to, err := origin.Of(response.URL)
	if err != nil {
		return web.PermanentFailure("%s", err)
	}
	route, err := s.routeTo(ctx, to)
	if err != nil {
		return err
	}
	if s.throttle != nil {
		if err := s.throttle.wait(ctx); err != nil {
			return err
		}
	}
	finish, err := s.takeSlot(ctx, route.server)
	if err != nil {
		return err
	}
	defer func() { finish(err) }()

	ctx, clock := startClock(ctx, s.client.options.Timeout-response.Elapsed)
	defer func() { response.Elapsed += clock.stop() }()

	s.chooseTransport(to, route.proxy)
	httpRequest := s.newRequest(response.URL, to, request)
	answer, err := s.roundTrip(httpRequest.WithContext(withRoute(ctx, route)))
	if err != nil {
		s.closeConnection() // otherwise a stalled handshake outlives its request
		return withCause(ctx, err)
	}
	defer answer.Body.Close()
	if isProxysAnswer(route.proxy, to, answer) {
		return proxyFailure(answer.StatusCode)
	}
	if answer.TLS != nil && to.Scheme == "https" { // otherwise it is the proxy's
		leaf := answer.TLS.PeerCertificates[0]
		certificate := web.Certificate{Host: to.Host, NotBefore: leaf.NotBefore, NotAfter: leaf.NotAfter}
		response.Certificates = append(response.Certificates, certificate)
	}
	response.Status = answer.StatusCode
	response.Header = answer.Header
	if err := s.client.readOffTheClock(request, response, answer.Body, clock); err != nil {
		return err
	}
	if s.target.KeepAlive {
		drain(answer.Body, clock.expire)
	}
	return nil
}

// drain reads the rest of a short body, such as a 404 page, so that the connection can serve
// the next request. Past these limits a new connection is cheaper.
func drain(body io.Reader, cancel func()) {
	const maxBytes, maxWait = 256 << 10, 200 * time.Millisecond
	timer := time.AfterFunc(maxWait, cancel)
	defer timer.Stop()
	_, _ = io.CopyN(io.Discard, body, maxBytes)
}

func (s *Session) newRequest(u *url.URL, to origin.Origin, request web.Request) *http.Request {
	address := *u
	address.Host = to.Authority()
	address.User = nil
	address.RawQuery = strings.ReplaceAll(address.RawQuery, " ", "%20")
	header := http.Header{"User-Agent": {s.client.options.UserAgent}, "Accept": {"*/*"}}
	if to == s.target.Origin && !request.Anonymous {
		maps.Copy(header, s.target.Header)
	}
	if request.AsCrawler != "" {
		// Our own name stays, so that the site's owner can tell who asked.
		header.Set("User-Agent", request.AsCrawler+" "+header.Get("User-Agent"))
	}
	return &http.Request{Method: http.MethodGet, URL: &address, Header: header}
}
