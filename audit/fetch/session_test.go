package fetch_test

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// slowServer takes a second for each answer, and records how many it had under way at once.
type slowServer struct {
	mu            sync.Mutex
	current, most int
}

func (s *slowServer) answer() {
	s.count(1)
	time.Sleep(time.Second)
	s.count(-1)
}

func (s *slowServer) count(change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current += change
	s.most = max(s.most, s.current)
}

func TestWaitingHoldsNoWorker(t *testing.T) {
	const slow, failing, quick = "203.0.113.1", "203.0.113.2", "203.0.113.3"
	synctest.Test(t, func(t *testing.T) {
		var server slowServer
		network := &fakeNetwork{handler: func(w http.ResponseWriter, r *http.Request) {
			switch r.Host {
			case slow:
				server.answer()
			case failing:
				audittest.Answer(http.StatusServiceUnavailable, "", "Retry-After: 9")(w, r)
			}
		}}
		options := network.options()
		options.Concurrency = 3
		options.PerAddress = 2
		options.Retries = 1
		client := fetch.NewClient(options)

		start := time.Now()
		var others sync.WaitGroup
		for range 40 {
			// The last waits for 19 seconds, which its 10-second deadline must not count.
			others.Go(func() { assert.Equal(t, result.Found, fetchRobotsTxt(t, client, site(slow)).State) })
			others.Go(func() { assert.Equal(t, result.ServerError, fetchRobotsTxt(t, client, site(failing)).State) })
		}
		synctest.Wait()
		assert.Equal(t, result.Found, fetchRobotsTxt(t, client, site(quick)).State)
		assert.Zero(t, time.Since(start))

		others.Wait()
		assert.Equal(t, options.PerAddress, server.most)
	})
}

func TestSecretsGoOnlyToTheirOrigin(t *testing.T) {
	var received []string
	network := &fakeNetwork{handler: func(w http.ResponseWriter, r *http.Request) {
		received = append(received, r.Host+" "+r.Header.Get("X-Token"))
		if r.Host == "203.0.113.1" {
			audittest.Redirect("http://203.0.113.1:8080/robots.txt")(w, r)
		}
	}}
	target := site("203.0.113.1")
	target.Header = http.Header{"X-Token": {"secret"}}
	session, err := fetch.NewClient(network.options()).Open(t.Context(), target)
	require.NoError(t, err)
	defer session.Close()
	server := serverOf(t, session, target)

	server.RobotsTxt(target.Origin, web.WithCredentials)
	assert.Equal(t, []string{"203.0.113.1 secret", "203.0.113.1:8080 "}, received)

	received = nil
	server.RobotsTxt(target.Origin, web.Anonymous)
	assert.Equal(t, []string{"203.0.113.1 ", "203.0.113.1:8080 "}, received)
}

func TestAServerWithOnlyX25519(t *testing.T) {
	server := httptest.NewUnstartedServer(audittest.OK(""))
	server.TLS = &tls.Config{CurvePreferences: []tls.CurveID{tls.X25519}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	address, _, err := origin.Parse(server.URL)
	require.NoError(t, err)

	options := fetch.Options{Roots: x509.NewCertPool()}
	options.Roots.AddCert(server.Certificate())
	fetched := fetchRobotsTxt(t, fetch.NewClient(options), fetch.Target{Origin: address})
	assert.Equal(t, result.Found, fetched.State)
}
