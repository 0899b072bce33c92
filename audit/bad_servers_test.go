package audit_test

import (
	"cmp"
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
)

// This file has the misbehaving servers that limits_test.go audits.

func silent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// raw writes bytes in place of an HTTP answer, and closes the connection.
func raw(answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn := hijack(w)
		fmt.Fprint(conn, answer)
		conn.Close()
	}
}

// rawThenReset is like raw, but resets the connection. It works only without TLS.
func rawThenReset(answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn := hijack(w)
		fmt.Fprint(conn, answer)
		_ = conn.(*net.TCPConn).SetLinger(0) // a plain close would fail the test
		conn.Close()
	}
}

func hijack(w http.ResponseWriter) net.Conn {
	conn, _, err := w.(http.Hijacker).Hijack()
	if err != nil {
		panic(err)
	}
	return conn
}

// endless is an answer that repeats a chunk until the client leaves, or for half a minute.
type endless struct {
	opening, chunk string
	pause          time.Duration
	gzipped        bool
	mediaType      string // if gzipped; the default is text/plain
}

func (e endless) serve(w http.ResponseWriter, r *http.Request) {
	var body io.Writer = w
	if e.gzipped {
		body = startGzip(w, cmp.Or(e.mediaType, "text/plain"))
	}
	fmt.Fprint(body, e.opening)
	end := time.Now().Add(30 * time.Second)
	for r.Context().Err() == nil && time.Now().Before(end) {
		if _, err := io.WriteString(body, e.chunk); err != nil {
			return
		}
		w.(http.Flusher).Flush()
		time.Sleep(e.pause)
	}
}

func startGzip(w http.ResponseWriter, mediaType string) *gzip.Writer {
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Content-Type", mediaType)
	zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only on a bad level
	return zipped
}

// bottomlessIndex is a sitemap index that lists another like it.
func bottomlessIndex(w http.ResponseWriter, r *http.Request) {
	next := "https://maps.test/nested?" + r.URL.RawQuery + "x"
	fmt.Fprintf(w, "<sitemapindex><sitemap><loc>%s</loc></sitemap></sitemapindex>", next)
}

// wideIndex is a sitemap index that lists more files than one site may cost.
func wideIndex(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "<sitemapindex>")
	for i := range 2000 {
		fmt.Fprintf(w, "<sitemap><loc>https://maps.test/%d</loc></sitemap>", i)
	}
	fmt.Fprint(w, "</sitemapindex>")
}

// addBadHandshakes sends connections for port 444 to a server whose TLS is at fault.
func addBadHandshakes(t *testing.T, options *fetch.Options) {
	t.Helper()
	root := issue(t, authority("root"), nil)
	options.Roots.AddCert(root.Leaf)
	expired := leaf("expired.test")
	expired.NotAfter = time.Now().Add(-time.Hour)
	certificates := map[string]*tls.Certificate{
		"expired.test":    issue(t, expired, root),
		"mismatched.test": issue(t, leaf("other.test"), root),
		"incomplete.test": issue(t, leaf("incomplete.test"), issue(t, authority("intermediate"), root)),
		"self.test":       issue(t, leaf("self.test"), nil),
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go shakeHands(conn, certificates)
		}
	}()

	dial := options.Network.Dial
	options.Network.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasSuffix(address, ":444") {
			return new(net.Dialer).DialContext(ctx, network, listener.Addr().String())
		}
		return dial(ctx, network, address)
	}
}

// shakeHands offers the host's certificate. For a host without one, it stalls until the client leaves.
func shakeHands(conn net.Conn, certificates map[string]*tls.Certificate) {
	defer conn.Close()
	choose := func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate := certificates[hello.ServerName]
		if certificate == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
		return certificate, nil
	}
	_ = tls.Server(conn, &tls.Config{GetCertificate: choose}).Handshake() // it is meant to fail
}

func leaf(host string) *x509.Certificate {
	return &x509.Certificate{
		Subject:               pkix.Name{CommonName: host},
		DNSNames:              []string{host},
		BasicConstraintsValid: true,
		NotBefore:             time.Now().Add(-48 * time.Hour),
		NotAfter:              time.Now().Add(time.Hour),
	}
}

func authority(name string) *x509.Certificate {
	template := leaf(name)
	template.IsCA = true
	return template
}

func issue(t *testing.T, template *x509.Certificate, issuer *tls.Certificate) *tls.Certificate {
	t.Helper()
	certificate, err := loopback.Issue(template, issuer)
	require.NoError(t, err)
	return &certificate
}
