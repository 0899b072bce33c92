package fetch

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	firstBackoff = 500 * time.Millisecond
	// A server that asks for a longer wait is not asked again in this run.
	maxRetryAfter = 15 * time.Second
)

// retryAfter says whether another attempt might end better, and when to make it.
func retryAfter(response *Response, attempt int) (wait time.Duration, again bool) {
	wait = min(firstBackoff<<attempt, maxRetryAfter/2)
	wait += rand.N(wait / 5) // so that the sites of one server do not all return at once
	switch {
	case response.Failure != nil:
		return wait, !response.Failure.final
	case response.Firewall != "" || response.Status < http.StatusInternalServerError && response.Status != http.StatusTooManyRequests:
		return 0, false
	}
	asked := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(asked, 10, 31); err == nil {
		wait = max(wait, time.Duration(seconds)*time.Second)
	} else if at, err := http.ParseTime(asked); err == nil {
		wait = max(wait, time.Until(at))
	}
	return wait, wait <= maxRetryAfter
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
