package fetch_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// listServer answers in memory, keeps connections alive, and counts them and the requests.
type listServer struct {
	handler               http.HandlerFunc
	connections, requests atomic.Int64
}

func (s *listServer) client(edit func(*fetch.Options)) *fetch.Client {
	options := (&fakeNetwork{}).options()
	options.Retries = fetch.Defaults().Retries
	options.Network.Dial = func(context.Context, string, string) (net.Conn, error) {
		s.connections.Add(1)
		client, server := net.Pipe()
		go s.serve(server)
		return client, nil
	}
	if edit != nil {
		edit(&options)
	}
	return fetch.NewClient(options)
}

func (s *listServer) serve(conn net.Conn) {
	defer conn.Close()
	reader := bufio.NewReader(conn)
	for {
		request, err := http.ReadRequest(reader)
		if err != nil {
			return
		}
		s.requests.Add(1)
		answer := httptest.NewRecorder()
		answer.Header().Set("Content-Length", "0")
		s.handler(answer, request)
		_ = answer.Result().Write(conn) // the client may have given up
	}
}

// countServed requests so many pages of one site, and returns how many answer 200. Any goroutine may call it.
func countServed(t *testing.T, client *fetch.Client, count int) (served int) {
	t.Helper()
	target := site("203.0.113.1")
	session, err := client.Open(t.Context(), target)
	assert.NoError(t, err)
	defer session.Close()
	server := serverOf(t, session, target)
	server.Parallel = func(count int, job web.Job) { session.Parallel(t.Context(), count, job) }

	urls := make([]*url.URL, count)
	for i := range urls {
		urls[i] = target.Origin.URL(fmt.Sprint("/", i))
	}
	for _, page := range server.Pages(urls) {
		if page.IsOK() {
			served++
		}
	}
	return served
}

func TestListsKeepToTheLimitPerAddressAndKeepTheirConnections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slow slowServer
		server := &listServer{handler: func(http.ResponseWriter, *http.Request) { slow.answer() }}
		client := server.client(nil)
		var sites sync.WaitGroup
		for range 3 {
			sites.Go(func() { assert.Equal(t, 80, countServed(t, client, 80)) })
		}
		sites.Wait()
		assert.Equal(t, 8, slow.most)
		assert.LessOrEqual(t, server.connections.Load(), int64(3*8))
	})
}

func TestAListNeedsOnlyOneWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &listServer{}
		server.handler = func(w http.ResponseWriter, _ *http.Request) {
			if server.requests.Load() == 1 {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}
		client := server.client(func(options *fetch.Options) { options.Concurrency = 1 })
		assert.Equal(t, 20, countServed(t, client, 20))
	})
}

func TestAListSlowsDownToARateLimit(t *testing.T) {
	for _, gap := range []time.Duration{20 * time.Millisecond, 200 * time.Millisecond, time.Second} {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			var last time.Time
			server := &listServer{handler: func(w http.ResponseWriter, _ *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				if time.Since(last) < gap {
					w.WriteHeader(http.StatusTooManyRequests)
					return
				}
				last = time.Now()
			}}
			assert.Equal(t, 500, countServed(t, server.client(nil), 500), gap)
			assert.Less(t, server.requests.Load(), int64(550), gap)
		})
	}
}

func TestAHopelessListEnds(t *testing.T) {
	tests := map[string]struct {
		handler     http.HandlerFunc
		maxRequests int64
	}{
		"429":         {audittest.Answer(http.StatusTooManyRequests, ""), 20},
		"a long wait": {audittest.Answer(http.StatusTooManyRequests, "", "Retry-After: 3600"), 8},
		"a firewall":  {audittest.Answer(http.StatusForbidden, "", "Cf-Mitigated: challenge"), 30},
		// Each URL is still asked for, because its error is worth listing, but it soon gets no retry.
		"500": {audittest.Answer(http.StatusInternalServerError, ""), 560},
	}
	for name, test := range tests {
		synctest.Test(t, func(t *testing.T) {
			server := &listServer{handler: test.handler}
			assert.Zero(t, countServed(t, server.client(nil), 500), name)
			assert.LessOrEqual(t, server.requests.Load(), test.maxRequests, name)
		})
	}
}

func TestAPanicInAJobReachesTheCaller(t *testing.T) {
	session, err := (&listServer{}).client(nil).Open(t.Context(), site("203.0.113.1"))
	require.NoError(t, err)
	defer session.Close()
	assert.PanicsWithValue(t, "broken", func() {
		session.Parallel(t.Context(), 3, func(int, web.GetFunc) { panic("broken") })
	})
}
