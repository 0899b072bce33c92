package fetch

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

const (
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 7500 * time.Millisecond
	// A server that asks for a longer wait is not asked again in this run.
	maxRetryAfter = 15 * time.Second
	// When this machine runs out of sockets, other workers soon finish and free some.
	maxLocalFaults = 10
)

// Get fetches a URL. It follows redirects, and tries again after a fault that may pass.
func (s *Session) Get(ctx context.Context, request web.Request) *web.Response {
	response, attempts := s.getWithRetries(ctx, request)
	if s.throttle != nil {
		s.throttle.finish(response, attempts)
	}
	return response
}

func (s *Session) getWithRetries(ctx context.Context, request web.Request) (response *web.Response, attempts int) {
	var elapsed time.Duration
	siteFaults, localFaults := 0, 0
	for {
		earlier := response
		s.isRepeatingTimeout = earlier != nil && earlier.Failure != nil && earlier.Failure.TimedOut
		response = s.followRedirects(ctx, request)
		if s.isRepeatingTimeout && response.Failure != nil && response.Failure.NotAsked {
			return earlier, siteFaults // the site was asked, and its timeout is the true reason
		}
		elapsed += response.Elapsed
		response.Elapsed = elapsed

		retries := s.client.options.Retries
		if s.throttle != nil {
			retries = s.throttle.observe(response, siteFaults)
		}
		delay, retry := retryDelay(response, siteFaults)
		if response.Failure != nil && response.Failure.Local {
			localFaults++
		} else {
			siteFaults++
		}
		if localFaults > maxLocalFaults {
			s.localFault = response.Failure
			return response, siteFaults
		}
		if !retry || siteFaults > retries {
			return response, siteFaults
		}
		if err := s.sleep(ctx, delay); err != nil {
			return response, siteFaults
		}
	}
}

// retryDelay says whether another attempt might end better, and how long to wait for it.
func retryDelay(response *web.Response, earlierFaults int) (delay time.Duration, retry bool) {
	delay = backoff(earlierFaults)
	if response.Failure != nil {
		return delay, !response.Failure.Permanent
	}
	isTemporary := response.IsServerError() || response.Status == http.StatusTooManyRequests
	if !isTemporary || response.IsStandIn() {
		return 0, false
	}
	delay = max(delay, retryAfter(response.Header))
	return delay, delay <= maxRetryAfter
}

// backoff doubles the wait with each fault. Its random part keeps the sites of one server from all returning at once.
func backoff(earlierFaults int) time.Duration {
	delay := firstBackoff
	for range earlierFaults {
		delay = min(2*delay, maxBackoff)
	}
	return delay + rand.N(delay/5)
}

// retryAfter returns the wait that the server asks for, or zero.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return time.Until(at)
	}
	return 0
}
