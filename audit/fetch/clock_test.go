package fetch_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/standin"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// These tests run on synctest's clock, and a sleep stands for CPU time.

const (
	bodyParts = 8
	timedOut  = "it timed out, with no complete answer within 10s"
)

// pacedClient has servers that wait before each part of a body, for as long as gap says for their address.
func pacedClient(t *testing.T, gap func(address string) time.Duration) *fetch.Client {
	var servers sync.WaitGroup
	t.Cleanup(servers.Wait)
	options := new(fakeNetwork).options()
	options.Network.Dial = func(_ context.Context, _, address string) (net.Conn, error) {
		client, server := net.Pipe()
		servers.Go(func() { servePaced(server, gap(address)) })
		return client, nil
	}
	return fetch.NewClient(options)
}

func servePaced(conn net.Conn, gap time.Duration) {
	defer conn.Close()
	// The client reports what fails here.
	_, _ = http.ReadRequest(bufio.NewReader(conn))
	fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n", (1+bodyParts)*standin.BodySize)
	part := make([]byte, standin.BodySize)
	_, _ = conn.Write(part)
	for range bodyParts {
		time.Sleep(gap)
		_, _ = conn.Write(part)
	}
}

// getCostly reads a whole body, and calls work after each part.
func getCostly(t *testing.T, client *fetch.Client, host string, work func()) *web.Response {
	target := site(host)
	session, err := client.Open(t.Context(), target)
	assert.NoError(t, err)
	defer session.Close()
	read := func(_ *web.Response, body io.Reader) bool {
		for {
			if _, err := io.CopyN(io.Discard, body, standin.BodySize); err != nil {
				return false
			}
			work()
		}
	}
	return session.Get(t.Context(), web.Request{URL: target.Origin.URL("/"), Read: read, IsCostly: true})
}

func TestOurOwnWorkIsNotChargedToTheSite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := pacedClient(t, func(string) time.Duration { return 0 })
		var work slowServer
		cores := runtime.GOMAXPROCS(0)
		var sites sync.WaitGroup
		for i := range 3 * cores {
			sites.Go(func() {
				// Each works for 9 seconds, and waits for its turns for twice as long.
				response := getCostly(t, client, fmt.Sprintf("203.0.113.%d", i%250), work.answer)
				assert.Nil(t, response.Failure)
				assert.Zero(t, response.Elapsed)
			})
		}
		sites.Wait()
		assert.Equal(t, cores, work.most)
	})
}

func TestASlowBodyStillTimesOut(t *testing.T) {
	for name, gap := range map[string]time.Duration{"stalls": time.Hour, "drips": 3 * time.Second} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client := pacedClient(t, func(string) time.Duration { return gap })
				response := getCostly(t, client, "203.0.113.1", func() { time.Sleep(time.Second) })
				assert.EqualError(t, response.Failure, timedOut)
				assert.Equal(t, 10*time.Second, response.Elapsed)
			})
		})
	}
}

func TestAStalledBodyHoldsNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const healthy = "198.51.100.1"
		client := pacedClient(t, func(address string) time.Duration {
			if address == healthy+":80" {
				return 0
			}
			return time.Hour
		})
		var stalled sync.WaitGroup
		for i := range runtime.GOMAXPROCS(0) {
			stalled.Go(func() { getCostly(t, client, fmt.Sprintf("203.0.113.%d", i%250), func() {}) })
		}
		synctest.Wait()
		start := time.Now()
		assert.Nil(t, getCostly(t, client, healthy, func() {}).Failure)
		assert.Zero(t, time.Since(start))
		stalled.Wait()
	})
}

func TestAPanicGivesUpItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := pacedClient(t, func(string) time.Duration { return 0 })
		for range runtime.GOMAXPROCS(0) + 1 {
			assert.Panics(t, func() { getCostly(t, client, "203.0.113.1", func() { panic("a bug") }) })
		}
	})
}

func TestAStalledDialTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options := new(fakeNetwork).options()
		options.Network.Dial = func(ctx context.Context, _, _ string) (net.Conn, error) {
			<-ctx.Done()
			return nil, &net.OpError{Op: "dial", Err: ctx.Err()}
		}
		assert.EqualError(t, fetchRobotsTxt(t, fetch.NewClient(options), site("203.0.113.1")).Failure, timedOut)
	})
}

func TestAStalledHandshakeEndsWithItsRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		options := new(fakeNetwork).options()
		options.Network.Dial = func(context.Context, string, string) (net.Conn, error) { return ours, nil }
		target := site("203.0.113.1")
		target.Origin.Scheme = "https"
		session, err := fetch.NewClient(options).Open(t.Context(), target)
		require.NoError(t, err)
		defer session.Close()

		start := time.Now()
		assert.EqualError(t, serverOf(t, session, target).RobotsTxt(target.Origin, web.Anonymous).Failure, timedOut)
		_, _ = io.Copy(io.Discard, theirs) // it returns when our end is closed
		assert.Equal(t, options.Timeout, time.Since(start))
	})
}
