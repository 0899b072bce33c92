package fetch_test

import (
	"context"
	"net"
	"net/http"
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// The tests in this file run on a fake clock, so their times are exact.

func TestRetries(t *testing.T) {
	tests := map[string]struct {
		retryAfter  string
		state       result.FetchState
		least, most time.Duration
	}{
		"backing off": {
			state: result.Found,
			least: 1500 * time.Millisecond,
			most:  1800 * time.Millisecond,
		},
		"a wait that is asked for": {
			retryAfter: "7",
			state:      result.Found,
			least:      14 * time.Second,
			most:       14 * time.Second,
		},
		"too long a wait": {retryAfter: "3600", state: result.ServerError},
	}
	for name, test := range tests {
		synctest.Test(t, func(t *testing.T) {
			requests := 0
			network := &fakeNetwork{handler: func(w http.ResponseWriter, r *http.Request) {
				requests++
				if requests < 3 {
					audittest.Answer(http.StatusServiceUnavailable, "", "Retry-After: "+test.retryAfter)(w, r)
				}
			}}
			options := network.options()
			options.Retries = 2

			start := time.Now()
			fetched := fetchRobotsTxt(t, fetch.NewClient(options), site("203.0.113.1"))
			assert.Equal(t, test.state, fetched.State, name)
			assert.WithinRange(t, time.Now(), start.Add(test.least), start.Add(test.most), name)
		})
	}
}

// A config allows ten retries, but Go code may ask for any number.
func TestManyRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := &fakeNetwork{handler: audittest.Answer(http.StatusServiceUnavailable, "")}
		options := network.options()
		options.Retries = 70
		fetched := fetchRobotsTxt(t, fetch.NewClient(options), site("203.0.113.1"))
		assert.Equal(t, result.ServerError, fetched.State)
		assert.Len(t, network.dialled, 71)
	})
}

func TestRunningOutOfFilesIsThisMachinesFault(t *testing.T) {
	tests := map[string]struct {
		failedDials int
		givesUp     bool
	}{
		"a short shortage":   {failedDials: 3},
		"a lasting shortage": {failedDials: 99, givesUp: true},
	}
	for name, test := range tests {
		synctest.Test(t, func(t *testing.T) {
			network := &fakeNetwork{handler: audittest.OK("")}
			options := network.options()
			dials := 0
			options.Network.Dial = func(ctx context.Context, protocol, address string) (net.Conn, error) {
				dials++
				if dials <= test.failedDials {
					return nil, &net.OpError{Op: "dial", Err: os.NewSyscallError("socket", syscall.EMFILE)}
				}
				return network.dial(ctx, protocol, address)
			}
			target := site("203.0.113.1")
			session, err := fetch.NewClient(options).Open(t.Context(), target)
			require.NoError(t, err)
			defer session.Close()

			fetched := serverOf(t, session, target).RobotsTxt(target.Origin, web.WithCredentials)
			assert.Equal(t, !test.givesUp, fetched.State.Known(), name)
			assert.Equal(t, test.givesUp, session.Err() != nil, name)
		})
	}
}
