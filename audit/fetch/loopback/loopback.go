// Package loopback puts a handler on this machine behind real-looking host
// names, for the demo and for tests. Nothing leaves the machine.
package loopback

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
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

// Server answers for its hosts over HTTP on port 80 and HTTPS on any other.
type Server struct {
	// Certificate is self-signed, and valid for the hosts.
	Certificate tls.Certificate

	hosts         []string
	plain, secure *httptest.Server
}

// Start serves the handler for the hosts. Other names do not exist.
func Start(handler http.Handler, hosts ...string) (*Server, error) {
	template := &x509.Certificate{DNSNames: hosts, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	certificate, err := Issue(template, nil)
	if err != nil {
		return nil, err
	}
	s := &Server{Certificate: certificate, hosts: hosts, plain: httptest.NewServer(handler), secure: httptest.NewUnstartedServer(handler)}
	s.secure.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	s.secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.secure.StartTLS()
	return s, nil
}

// Issue makes a certificate with a new key. Without an issuer it is self-signed.
func Issue(template *x509.Certificate, issuer *tls.Certificate) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	encoded, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(encoded)
	return tls.Certificate{Certificate: [][]byte{encoded}, PrivateKey: key, Leaf: leaf}, err
}

// Attach points the options at the server, and makes them trust it.
func (s *Server) Attach(options *fetch.Options) {
	options.Roots = x509.NewCertPool()
	options.Roots.AddCert(s.Certificate.Leaf)
	options.Network = fetch.Network{
		Lookup: func(_ context.Context, host string) ([]netip.Addr, error) {
			if !slices.Contains(s.hosts, host) {
				return nil, &net.DNSError{Name: host, IsNotFound: true}
			}
			return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}, nil
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			server := s.secure
			if strings.HasSuffix(address, ":80") {
				server = s.plain
			}
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
		Proxy: func(*url.URL) (*url.URL, error) { return nil, nil },
	}
}

// URL is the address at which it answers over HTTPS.
func (s *Server) URL() string { return s.secure.URL }

// Close stops the server.
func (s *Server) Close() {
	s.plain.Close()
	s.secure.Close()
}
