package audit_test

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
)

// raw writes bytes in place of an HTTP answer.
func raw(answer string, reset bool) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := w.(http.Hijacker).Hijack()
		fmt.Fprint(conn, answer)
		if reset {
			_ = conn.(*net.TCPConn).SetLinger(0)
		}
		conn.Close()
	}
}

// endless repeats a chunk until the client leaves, or for a few seconds.
func endless(opening, chunk string, pause time.Duration, wrap func(http.ResponseWriter) io.Writer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var out io.Writer = w
		if wrap != nil {
			out = wrap(w)
		}
		fmt.Fprint(out, opening)
		for end := time.Now().Add(30 * time.Second); r.Context().Err() == nil && time.Now().Before(end); time.Sleep(pause) {
			if _, err := io.WriteString(out, chunk); err != nil {
				return
			}
			w.(http.Flusher).Flush()
		}
	}
}

func gzipped(w http.ResponseWriter) io.Writer {
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Content-Type", "text/plain")
	zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	return zipped
}

// addBadHandshakes gives some hosts servers of their own, whose TLS is at fault.
func addBadHandshakes(t *testing.T, cfg *config.Config) {
	t.Helper()
	issue := func(host string, authority bool, life time.Duration, issuer *tls.Certificate) *tls.Certificate {
		certificate, err := loopback.Issue(&x509.Certificate{
			Subject: pkix.Name{CommonName: host}, DNSNames: []string{host}, IsCA: authority, BasicConstraintsValid: true,
			NotBefore: time.Now().Add(-48 * time.Hour), NotAfter: time.Now().Add(life),
		}, issuer)
		require.NoError(t, err)
		return &certificate
	}
	root := issue("root", true, time.Hour, nil)
	cfg.Fetch.Roots.AddCert(root.Leaf)
	certificates := map[string]*tls.Certificate{
		"expired.test":    issue("expired.test", false, -time.Hour, root),
		"mismatched.test": issue("other.test", false, time.Hour, root),
		"incomplete.test": issue("incomplete.test", false, time.Hour, issue("intermediate", true, time.Hour, root)),
		"self.test":       issue("self.test", false, time.Hour, nil),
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
			go func() {
				defer conn.Close()
				_ = tls.Server(conn, &tls.Config{GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
					if hello.ServerName == "stalled.test" {
						_, _ = io.Copy(io.Discard, conn)
					}
					return certificates[hello.ServerName], nil
				}}).Handshake()
			}()
		}
	}()
	dial := cfg.Fetch.Network.Dial
	cfg.Fetch.Network.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasSuffix(address, ":444") {
			return new(net.Dialer).DialContext(ctx, network, listener.Addr().String())
		}
		return dial(ctx, network, address)
	}
}

func intricateRules() (file, target string) {
	var allow string
	for i := range 14 {
		target, allow = target+fmt.Sprintf("*a%d;", i), allow+fmt.Sprintf("*b%d;", i)
	}
	padding := strings.Repeat("*", len(allow))
	return "User-agent: *\nDisallow: /*;\nAllow: /" + allow + "\nDisallow: /*a13;*b13;" + padding + "\nDisallow: /*b13;*a13;" + padding, "/" + target
}

func openFiles() int {
	entries, _ := os.ReadDir("/proc/self/fd") // elsewhere this check is void
	return len(entries)
}

func TestMisbehavingServers(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector would turn slow answers into timeouts")
	}
	const rules, ok = "User-agent: *\nDisallow: /private\n", "HTTP/1.1 200 OK\r\n"
	comments := strings.Repeat("# padding\n", 10_000)
	intricate, target := intricateRules()
	faults := []struct {
		site   string
		robots http.HandlerFunc
		state  fetch.State
		says   string
	}{
		{"silent.test", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, fetch.Unreachable, "timed out"},
		{"drip.test", endless(rules, "#", time.Second, nil), fetch.Unreachable, "timed out"},
		{"http://reset.test", raw(ok+"\r\n"+rules, true), fetch.Unreachable, "closed the connection"},
		{"http://closed.test", raw("", false), fetch.Unreachable, "closed the connection"},
		{"short.test", raw(ok+"Content-Length: 999\r\n\r\n"+rules, false), fetch.Unreachable, "cut short"},
		{"chunks.test", raw(ok+"Transfer-Encoding: chunked\r\n\r\nzz\r\n"+rules, false), fetch.Unreachable, "not valid HTTP"},
		{"garbage.test", raw("SSH-2.0-OpenSSH\r\n", false), fetch.Unreachable, "not valid HTTP"},
		{"headers.test", raw(ok+"X: "+strings.Repeat("x", 1<<20)+"\r\n\r\n", false), fetch.Unreachable, "headers are larger"},
		{"badzip.test", at.OK(rules, "Content-Encoding: gzip"), fetch.Unreachable, "damaged"},
		{"endless.test", endless(rules, comments, 0, nil), fetch.Found, "larger than the 500 KiB"},
		{"bomb.test", endless(rules, comments, 0, gzipped), fetch.Found, "larger than the 500 KiB"},
		{"nowhere.test", at.Answer(302, ""), fetch.Unreachable, "without a usable address"},
		{"broken.test", at.Redirect("http://[bad"), fetch.Unreachable, "without a usable address"},
		{"file.test", at.Redirect("file:///etc/passwd"), fetch.Unreachable, "not an http or https address"},
		{"stalled.test:444", nil, fetch.Unreachable, "timed out"},
		{"expired.test:444", nil, fetch.Unreachable, "certificate expired"},
		{"mismatched.test:444", nil, fetch.Unreachable, "is for other.test, not for the name mismatched.test"},
		{"incomplete.test:444", nil, fetch.Unreachable, "omits its intermediate certificate"},
		{"self.test:444", nil, fetch.Unreachable, "self-signed"},
		{"https://plain.test:80", nil, fetch.Unreachable, "does not speak HTTPS"},
		{"{site: huge.test, expect: {sitemap: valid}}", at.OK("Sitemap: https://maps.test/huge"), fetch.Found, "larger than the 50 MB"},
		{"{site: many.test, expect: {sitemap: valid}}", at.OK("Sitemap: https://maps.test/many"), fetch.Found, "more than the 50,000 entries"},
		{"{site: deep.test, expect: {sitemap: valid}}", at.OK("Sitemap: https://maps.test/deep"), fetch.Found, "nest more than"},
		{"{site: nested.test, expect: {sitemap: valid}}", at.OK("Sitemap: https://maps.test/nested"), fetch.Found, "is an index itself"},
		{"{site: wide.test, expect: {sitemap: valid}}", at.OK("Sitemap: https://maps.test/wide"), fetch.Found, "budget for one site ended after 500 files and 499 URLs"},
		{`{site: intricate.test, expect: {blocked: "` + target + `"}}`, at.OK(intricate), fetch.Found, "could not be proven"},
	}
	web := at.Web{
		"healthy.test/robots.txt": at.OK(rules),
		"maps.test/huge":          endless("<urlset>", strings.Repeat("<!-- "+strings.Repeat("x", 1000)+" -->", 100), 0, gzipped),
		"maps.test/many":          endless("", strings.Repeat("https://many.test/\n", 1000), 0, nil),
		"maps.test/deep":          endless("<urlset>", "<url>", 0, nil),
		"maps.test/*":             at.OK("https://wide.test/"),
		"maps.test/nested": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, "<sitemapindex><sitemap><loc>https://maps.test/nested?%sx</loc></sitemap></sitemapindex>", r.URL.RawQuery)
		},
		"maps.test/wide": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, "<sitemapindex>")
			for i := range 2000 {
				fmt.Fprintf(w, "<sitemap><loc>https://maps.test/%d</loc></sitemap>", i)
			}
			fmt.Fprint(w, "</sitemapindex>")
		},
	}
	yaml := "expect: {blocked: /private}\nfetch: {per_address: 100}\nsites:\n- healthy.test\n"
	alone := at.Run(t, web, yaml).Sites[0]
	for _, fault := range faults {
		web[regexp.MustCompile(`\w+\.test`).FindString(fault.site)+"/robots.txt"] = fault.robots
		yaml += "- " + fault.site + "\n"
	}
	cfg := at.Load(t, web, yaml)
	addBadHandshakes(t, cfg)
	goroutines, files := runtime.NumGoroutine(), openFiles()

	report, err := audit.Run(t.Context(), cfg, at.Now, nil)
	require.NoError(t, err)
	assert.Equal(t, alone, report.Sites[0])
	for i, fault := range faults {
		site := report.Sites[i+1]
		assert.Equal(t, fault.state, site.Robots.State, fault.site)
		assert.NotEqual(t, audit.Pass, site.Status, fault.site)
		var said []string
		for _, r := range site.Results {
			said = append(said, r.Message)
		}
		assert.Contains(t, strings.Join(said, "\n"), fault.says, fault.site)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	t.Logf("%d faults; the heap peaked at %d MB, servers included", len(faults), memory.HeapSys>>20)
	assert.Less(t, memory.HeapSys, uint64(300<<20))
	// Eventually runs its condition in one goroutine more.
	assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines+1 && openFiles() <= files }, 10*time.Second, 50*time.Millisecond, "a goroutine or a socket leaked")
}
