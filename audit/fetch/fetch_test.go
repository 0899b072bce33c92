package fetch_test

import (
	"bufio"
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
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// fakeNetwork answers every dial in memory, so no address is ever contacted.
type fakeNetwork struct {
	names   map[string]string
	handler http.Handler

	mu      sync.Mutex
	dialled []string
}

func (n *fakeNetwork) options() fetch.Options {
	options := fetch.Defaults()
	options.Retries = 0
	options.Network = fetch.Network{
		Proxy: func(*url.URL) (*url.URL, error) { return nil, nil },
		Lookup: func(_ context.Context, host string) (addrs []netip.Addr, _ error) {
			for text := range strings.FieldsSeq(n.names[host]) {
				addrs = append(addrs, netip.MustParseAddr(text))
			}
			return addrs, nil
		},
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.dialled = append(n.dialled, address)
			client, server := net.Pipe()
			go func() {
				defer server.Close()
				if request, err := http.ReadRequest(bufio.NewReader(server)); err == nil {
					answer := httptest.NewRecorder()
					n.handler.ServeHTTP(answer, request)
					_ = answer.Result().Write(server)
				}
			}()
			return client, nil
		},
	}
	return options
}

func site(host string) fetch.Target {
	return fetch.Target{Origin: origin.Origin{Scheme: "http", Host: host}}
}

func robotsOf(t *testing.T, client *fetch.Client, target fetch.Target) fetch.Robots {
	t.Helper()
	session, err := client.Open(t.Context(), target)
	assert.NoError(t, err)
	defer session.Close()
	return session.Robots(t.Context(), target.Origin, false)
}

func TestAPublicSiteCannotLeadUsInside(t *testing.T) {
	names := map[string]string{"public.test": "203.0.113.1", "intranet.test": "10.0.0.1", "inside.test": "192.168.1.1", "mixed.test": "10.0.0.9 203.0.113.2"}
	follow := func(from fetch.Target, to string, proxy *url.URL) (fetch.Robots, []string) {
		network := &fakeNetwork{names: names, handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/robots.txt" {
				at.Redirect("http://"+to+"/x")(w, r)
			}
		})}
		options := network.options()
		options.Network.Proxy = func(*url.URL) (*url.URL, error) { return proxy, nil }
		return robotsOf(t, fetch.NewClient(options), from), network.dialled
	}
	for _, inside := range []string{
		"inside.test", "127.0.0.1", "10.1.2.3:8080", "169.254.1.1", "100.64.0.1", "0.0.0.0",
		"[::1]", "[::ffff:127.0.0.1]", "[fe80::1]", "[fd00::1]", "[64:ff9b::a00:1]",
	} {
		robots, dialled := follow(site("public.test"), inside, nil)
		require.Equal(t, fetch.Unreachable, robots.State, inside)
		assert.Contains(t, robots.Failure.Cause, "a private address")
		assert.Equal(t, []string{"203.0.113.1:80"}, dialled, inside)

		robots, dialled = follow(site("public.test"), inside, &url.URL{Scheme: "http", Host: "proxy.test:3128"})
		assert.Equal(t, fetch.Unreachable, robots.State, inside)
		assert.Equal(t, []string{"proxy.test:3128"}, dialled, inside)
	}
	_, dialled := follow(site("public.test"), "mixed.test", nil)
	assert.Equal(t, []string{"203.0.113.1:80", "203.0.113.2:80"}, dialled)
	_, dialled = follow(site("intranet.test"), "inside.test", nil)
	assert.Equal(t, []string{"10.0.0.1:80", "192.168.1.1:80"}, dialled)

	candidate := site("public.test")
	candidate.ConnectTo = "10.0.0.5:8080"
	_, dialled = follow(candidate, "www.public.test", nil)
	assert.Equal(t, []string{"10.0.0.5:8080", "10.0.0.5:8080"}, dialled)
}

// These tests run on a fake clock, so their times are exact.

func TestRetries(t *testing.T) {
	for retryAfter, want := range map[string]struct {
		state    fetch.State
		min, max time.Duration
	}{
		"":     {fetch.Found, 1500 * time.Millisecond, 1800 * time.Millisecond},
		"7":    {fetch.Found, 14 * time.Second, 14 * time.Second},
		"3600": {fetch.ServerError, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			requests := 0
			options := (&fakeNetwork{handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if requests++; requests < 3 {
					at.Answer(503, "", "Retry-After: "+retryAfter)(w, r)
				}
			})}).options()
			options.Retries = 2
			start := time.Now()
			assert.Equal(t, want.state, robotsOf(t, fetch.NewClient(options), site("203.0.113.1")).State)
			assert.WithinRange(t, time.Now(), start.Add(want.min), start.Add(want.max))
		})
	}
}

func TestWaitingHoldsNoWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var now, most atomic.Int32
		options := (&fakeNetwork{handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.Host {
			case "203.0.113.1":
				most.Store(max(most.Load(), now.Add(1)))
				time.Sleep(time.Second)
				now.Add(-1)
			case "203.0.113.2":
				at.Answer(503, "", "Retry-After: 9")(w, r)
			}
		})}).options()
		options.Concurrency, options.PerAddress, options.Retries = 3, 2, 1
		client, start := fetch.NewClient(options), time.Now()
		var others sync.WaitGroup
		for range 40 {
			// The last waits for 19 seconds, which its 10-second deadline must not count.
			others.Go(func() { assert.Equal(t, fetch.Found, robotsOf(t, client, site("203.0.113.1")).State) })
			others.Go(func() { robotsOf(t, client, site("203.0.113.2")) })
		}
		synctest.Wait()
		assert.Equal(t, fetch.Found, robotsOf(t, client, site("203.0.113.3")).State)
		assert.Zero(t, time.Since(start))
		others.Wait()
		assert.EqualValues(t, 2, most.Load())
	})
}

func TestRunningOutOfFilesIsOurFault(t *testing.T) {
	for shortages, ours := range map[int]bool{3: false, 99: true} {
		synctest.Test(t, func(t *testing.T) {
			options := (&fakeNetwork{handler: at.OK("")}).options()
			dial := options.Network.Dial
			options.Network.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
				if shortages--; shortages >= 0 {
					return nil, &net.OpError{Op: "dial", Err: os.NewSyscallError("socket", syscall.EMFILE)}
				}
				return dial(ctx, network, address)
			}
			session, err := fetch.NewClient(options).Open(t.Context(), site("203.0.113.1"))
			require.NoError(t, err)
			defer session.Close()
			assert.Equal(t, !ours, session.Robots(t.Context(), site("203.0.113.1").Origin, false).State.Known())
			assert.Equal(t, ours, session.Err() != nil)
		})
	}
}

func TestAServerWithOnlyX25519(t *testing.T) {
	server := httptest.NewUnstartedServer(at.OK(""))
	server.TLS, server.Config.ErrorLog = &tls.Config{CurvePreferences: []tls.CurveID{tls.X25519}}, log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	options := fetch.Defaults()
	options.Retries, options.Roots = 0, x509.NewCertPool()
	options.Roots.AddCert(server.Certificate())
	address, _, err := origin.Parse(server.URL)
	require.NoError(t, err)
	assert.Equal(t, fetch.Found, robotsOf(t, fetch.NewClient(options), fetch.Target{Origin: address}).State)
}
