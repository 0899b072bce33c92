// Package loopback puts a handler on this machine behind real-looking host
// names, for the demo and for tests. Nothing leaves the machine.
package loopback

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
)

// localhost is the address of every host that a server answers for.
var localhost = netip.MustParseAddr("127.0.0.1")

// Server answers for its hosts over HTTP on port 80 and HTTPS on any other.
type Server struct {
	// Certificate is self-signed, and valid for the hosts.
	Certificate tls.Certificate

	hosts  []string
	plain  *httptest.Server
	secure *httptest.Server
}

// Start serves the handler for the hosts. Other names do not exist.
func Start(handler http.Handler, hosts ...string) (*Server, error) {
	return StartWith(handler, Template(hosts...), hosts...)
}

// Template describes a certificate for the hosts. It is far from its end at any time that a run pretends.
func Template(hosts ...string) *x509.Certificate {
	now := time.Now()
	return &x509.Certificate{
		DNSNames:    hosts,
		IPAddresses: []net.IP{localhost.AsSlice()},
		NotBefore:   now.AddDate(-50, 0, 0),
		NotAfter:    now.AddDate(100, 0, 0),
	}
}

// StartWith is like [Start], but makes the certificate from the template.
func StartWith(handler http.Handler, template *x509.Certificate, hosts ...string) (*Server, error) {
	certificate, err := Issue(template, nil)
	if err != nil {
		return nil, err
	}
	return &Server{
		Certificate: certificate,
		hosts:       hosts,
		plain:       httptest.NewServer(handler),
		secure:      startTLS(handler, certificate),
	}, nil
}

func startTLS(handler http.Handler, certificate tls.Certificate) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	// Each failed handshake would otherwise be printed among the program's own output.
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	return server
}

// Attach points the options at the server, and makes them trust it.
func (s *Server) Attach(options *fetch.Options) {
	options.Roots = x509.NewCertPool()
	options.Roots.AddCert(s.Certificate.Leaf)
	options.Network = fetch.Network{Lookup: s.lookUp, Dial: s.dial, Proxy: noProxy}
}

func (s *Server) lookUp(_ context.Context, host string) ([]netip.Addr, error) {
	if !slices.Contains(s.hosts, host) {
		return nil, &net.DNSError{Name: host, IsNotFound: true}
	}
	return []netip.Addr{localhost}, nil
}

// dial looks only at the address's port, so that no request can reach another machine.
func (s *Server) dial(ctx context.Context, network, address string) (net.Conn, error) {
	server := s.secure
	if strings.HasSuffix(address, ":80") {
		server = s.plain
	}
	var dialer net.Dialer
	return dialer.DialContext(ctx, network, server.Listener.Addr().String())
}

func noProxy(*url.URL) (*url.URL, error) { return nil, nil }

// URL is the address at which the server answers over HTTPS.
func (s *Server) URL() string { return s.secure.URL }

// Close stops the server.
func (s *Server) Close() {
	s.plain.Close()
	s.secure.Close()
}
