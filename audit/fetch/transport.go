package fetch

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"

	"github.com/klauspost/compress/gzhttp"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// cheapCurves are offered first where no secret is sent. P-256, which TLS 1.3 requires of every server,
// costs a third less than X25519 and half as much as ML-KEM. Go would prefer any other curve in this list.
var cheapCurves = []tls.CurveID{tls.CurveP256}

// lenientSuites are Go's own, and the older ones with AES that some servers still insist on.
var lenientSuites = func() []uint16 {
	var ids []uint16
	for _, suite := range tls.CipherSuites() {
		ids = append(ids, suite.ID)
	}
	return append(ids,
		tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256,
		tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256,
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256,
		tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA256,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA,
		tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	)
}()

// newTransport keeps Go's strict TLS settings for secrets. Public files have nothing
// to hide, so for them it accepts the older settings that crawlers accept.
func (c *Client) newTransport(keepAlive, carriesSecrets bool) *http.Transport {
	tlsConfig := &tls.Config{RootCAs: c.options.Roots, MinVersion: tls.VersionTLS12}
	if !carriesSecrets {
		tlsConfig.CurvePreferences = cheapCurves
		tlsConfig.CipherSuites = lenientSuites
		tlsConfig.Renegotiation = tls.RenegotiateFreelyAsClient
	}
	return &http.Transport{
		Proxy:                  func(r *http.Request) (*url.URL, error) { return routeOf(r.Context()).proxy, nil },
		OnProxyConnectResponse: checkTunnel,
		DialContext:            c.dial,
		TLSClientConfig:        tlsConfig,
		DisableKeepAlives:      !keepAlive,
		MaxIdleConns:           1,
		MaxResponseHeaderBytes: web.MaxHeaderBytes,
		WriteBufferSize:        512,
		ReadBufferSize:         1024,
	}
}

// chooseTransport replaces the session's transport if the next request needs the other kind.
// A site with secrets keeps its strict connection for anonymous requests too.
func (s *Session) chooseTransport(to origin.Origin, proxy *url.URL) {
	proxyHasPassword := proxy != nil && proxy.Scheme == "https" && proxy.User != nil
	carriesSecrets := proxyHasPassword || (s.target.Header != nil && to == s.target.Origin)
	if s.transport != nil && carriesSecrets == s.carriesSecrets {
		return
	}
	s.closeConnection()
	s.transport = s.client.newTransport(s.target.KeepAlive, carriesSecrets)
	s.carriesSecrets = carriesSecrets
	if s.throttle != nil {
		s.transport.MaxIdleConns = filesPerWorker // every URL of a list may redirect to the www twin
	}
}

func (s *Session) closeConnection() {
	if s.transport != nil {
		s.transport.CloseIdleConnections()
	}
}

// roundTrip offers every curve to a server that refuses the cheap ones.
func (s *Session) roundTrip(request *http.Request) (*http.Response, error) {
	var isRefused atomic.Bool // net/http shakes hands in a goroutine of its own
	trace := &httptrace.ClientTrace{
		TLSHandshakeDone: func(_ tls.ConnectionState, err error) { isRefused.Store(isRefusal(err)) },
	}
	answer, err := s.send(request.WithContext(httptrace.WithClientTrace(request.Context(), trace)))
	if err == nil || !isRefused.Load() || s.transport.TLSClientConfig.CurvePreferences == nil {
		return answer, err
	}
	s.closeConnection()
	s.transport = s.transport.Clone()
	s.transport.TLSClientConfig.CurvePreferences = nil
	return s.send(request)
}

// send asks for gzip, as net/http would, but has a faster decoder.
func (s *Session) send(request *http.Request) (*http.Response, error) {
	return gzhttp.Transport(s.transport, gzhttp.TransportEnableZstd(false)).RoundTrip(request)
}

// isRefusal reports whether the server ended a handshake. Most send an alert, but some only hang up.
func isRefusal(err error) bool {
	failure, isNetworkError := errors.AsType[*net.OpError](err)
	return errors.Is(err, io.EOF) || isNetworkError && !failure.Timeout()
}
