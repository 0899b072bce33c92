//go:build linux

package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"syscall"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
)

const latency = 200 * time.Millisecond

// server is many HTTPS sites, each with its own loopback address and certificate.
type server struct {
	*http.Server
	port      uint16
	authority tls.Certificate
}

func addressOf(site int) netip.Addr {
	return netip.AddrFrom4([4]byte{127, byte(1 + site/62500), byte(site / 250 % 250), byte(1 + site%250)})
}

func siteAt(local net.Addr) int {
	a := local.(*net.TCPAddr).AddrPort().Addr().Unmap().As4()
	return int(a[1]-1)*62500 + int(a[2])*250 + int(a[3]) - 1
}

func nameOf(site int) string { return fmt.Sprintf("site-%d.test", site) }

// serve starts the sites. Each also answers for any name under crowd.test.
func (b *bench) serve(sites int, answer func(site int, w http.ResponseWriter, r *http.Request)) *server {
	start, end := time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	s := &server{authority: must(loopback.Issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "bench"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign, NotBefore: start, NotAfter: end,
	}, nil))}
	b.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.authority.Leaf.Raw})))
	certificates := make([]tls.Certificate, sites)
	for i := range certificates {
		certificates[i] = must(loopback.Issue(&x509.Certificate{
			IPAddresses: []net.IP{addressOf(i).AsSlice()}, DNSNames: []string{nameOf(i), "*.crowd.test"}, NotBefore: start, NotAfter: end,
		}, &s.authority))
		certificates[i].Leaf = nil // it would only load the server's collector
	}
	// This accepts on all of 127.0.0.0/8, and on no other interface.
	config := net.ListenConfig{Control: func(_, _ string, conn syscall.RawConn) error {
		return conn.Control(func(fd uintptr) { check(syscall.BindToDevice(int(fd), "lo")) })
	}}
	listener := must(config.Listen(context.Background(), "tcp4", ":0"))
	s.port = listener.Addr().(*net.TCPAddr).AddrPort().Port()
	s.Server = &http.Server{ErrorLog: log.New(io.Discard, "", 0), Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		answer(siteAt(r.Context().Value(http.LocalAddrContextKey).(net.Addr)), w, r)
	})}
	secure := tls.NewListener(listener, &tls.Config{
		// Like most origin servers, it offers no post-quantum key exchange.
		CurvePreferences: []tls.CurveID{tls.X25519, tls.CurveP256},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			return &certificates[siteAt(hello.Conn.LocalAddr())], nil
		},
	})
	go func() { _ = s.Serve(secure) }() // it ends with Close
	return s
}

func (s *server) origin(site int) string {
	return "https://" + netip.AddrPortFrom(addressOf(site), s.port).String()
}

// lines returns one line for each of so many sites.
func lines(count int, line func(site int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// corpusAnswer deals the corpus to the sites in turn.
func (b *bench) corpusAnswer(site int, w http.ResponseWriter, _ *http.Request) {
	time.Sleep(latency)
	_, _ = io.WriteString(w, b.corpus[site%len(b.corpus)].text) // the client reports a short body
}
