//go:build linux

package main

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"
)

// responseDelay stands for the time that a real site takes to answer.
const responseDelay = 200 * time.Millisecond

// server is many HTTPS sites, each with its own loopback address and certificate.
// The sites are numbered from 0.
type server struct {
	*http.Server
	port uint16
}

// siteHandler answers a request to one site, unless that is for the home page.
type siteHandler func(site int, w http.ResponseWriter, r *http.Request)

func (h siteHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/" {
		serveHomePage(w, r)
		return
	}
	localAddr := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	w.Header().Set("Content-Type", "text/plain")
	h(siteAt(localAddr), w, r)
}

func (b *bench) startServer(sites int, handler siteHandler) *server {
	certificates := b.issueCertificates(sites)
	tlsConfig := &tls.Config{
		// Like most origin servers, it offers no post-quantum key exchange.
		CurvePreferences: []tls.CurveID{tls.X25519, tls.CurveP256},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			return &certificates[siteAt(hello.Conn.LocalAddr())], nil
		},
	}
	listener := listenOnLoopback()
	s := &server{
		Server: &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)},
		port:   listener.Addr().(*net.TCPAddr).AddrPort().Port(),
	}
	go func() {
		_ = s.Serve(tls.NewListener(listener, tlsConfig)) // it returns an error after Close
	}()
	return s
}

// listenOnLoopback accepts connections on all of 127.0.0.0/8, and on no other interface.
func listenOnLoopback() net.Listener {
	bindToLoopback := func(fd uintptr) {
		panicOnError(syscall.BindToDevice(int(fd), "lo"))
	}
	config := net.ListenConfig{
		Control: func(_, _ string, conn syscall.RawConn) error { return conn.Control(bindToLoopback) },
	}
	return must(config.Listen(context.Background(), "tcp4", ":0"))
}

func (s *server) address(site int) netip.AddrPort {
	return netip.AddrPortFrom(siteIP(site), s.port)
}

func (s *server) origin(site int) string {
	return "https://" + s.address(site).String()
}

// siteList returns the first count sites as YAML list items.
func (s *server) siteList(count int) string {
	return joinLines(count, func(site int) string { return "- " + s.origin(site) })
}

// serveCorpus answers with a file of the corpus. Sites share files if there are more sites than files.
func (b *bench) serveCorpus(site int, w http.ResponseWriter, _ *http.Request) {
	time.Sleep(responseDelay)
	file := b.corpus[site%len(b.corpus)]
	_, _ = io.WriteString(w, file.text) // the client reports a short body
}
