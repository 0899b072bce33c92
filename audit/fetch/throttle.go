package fetch

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// After a 429, requests start at least this far apart. Each further 429 doubles the gap, and each answer shrinks it.
const (
	firstGap = 100 * time.Millisecond
	maxGap   = 2 * time.Second
	// Each answer takes this fraction off the gap, so about a hundred answers undo one 429.
	gapDivisor = 150
)

// These keep a long list from spending hours on a server that is down or does not want us.
const (
	maxPausesInARow     = 4
	maxUnansweredInARow = 16
	maxRateLimitedURLs  = 16
	maxFruitlessRetries = 16
)

// throttle sets the pace of the sessions that share a long list of URLs, and ends the list if that is hopeless.
type throttle struct {
	retries int // as configured

	mu         sync.Mutex
	gap        time.Duration
	nextStart  time.Time
	pausedTill time.Time
	stopped    string // why no more requests are made

	pausesInARow     int
	unansweredInARow int
	rateLimitedURLs  int
	fruitlessRetries int
}

// wait returns when a request may start. It returns a failure if the list was ended.
func (t *throttle) wait(ctx context.Context) error {
	for {
		delay, err := t.tryStart()
		if delay <= 0 {
			return err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (t *throttle) tryStart() (delay time.Duration, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stopped != "" {
		return 0, &web.Failure{Cause: "the audit stopped asking, because " + t.stopped, Permanent: true, NotAsked: true}
	}
	delay = time.Until(t.nextStart)
	if delay <= 0 {
		t.nextStart = time.Now().Add(t.gap)
	}
	return delay, nil
}

// observe takes in how an attempt ended, and returns how many retries its URL may have in all.
func (t *throttle) observe(response *web.Response, earlierFaults int) (retries int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case response.Status == http.StatusTooManyRequests:
		t.slowDown(retryAfter(response.Header))
		// It takes a few attempts to find the server's pace.
		retries = 2 * t.retries
		if earlierFaults >= retries {
			t.countRateLimitedURL()
		}
		return retries
	case response.Failure == nil:
		t.pausesInARow = 0
		t.gap -= t.gap / gapDivisor
	}
	if t.fruitlessRetries >= maxFruitlessRetries {
		return 0
	}
	return t.retries
}

func (t *throttle) slowDown(wanted time.Duration) {
	switch {
	case wanted > maxRetryAfter:
		t.stop("the server answered 429 and asked for a long wait")
	case time.Now().Before(t.pausedTill): // this request was under way when the pause began
	case t.pausesInARow == maxPausesInARow:
		t.stop(keepsLimiting)
	default:
		t.pausedTill = time.Now().Add(max(wanted, backoff(t.pausesInARow)))
		t.nextStart = t.pausedTill
		t.gap = min(max(2*t.gap, firstGap), maxGap)
		t.pausesInARow++
	}
}

const keepsLimiting = "the server kept answering 429 Too Many Requests"

func (t *throttle) countRateLimitedURL() {
	t.rateLimitedURLs++
	if t.rateLimitedURLs == maxRateLimitedURLs {
		t.stop(keepsLimiting)
	}
}

// finish takes in how a URL ended, after any retries.
func (t *throttle) finish(response *web.Response, attempts int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if attempts > 1 && (response.Failure != nil || response.IsServerError()) {
		t.fruitlessRetries++
	}
	// After a redirect the fault may be another server's.
	isUnanswered := response.Failure != nil && len(response.Redirects) == 0 || response.Firewall != ""
	if !isUnanswered {
		t.unansweredInARow = 0
		return
	}
	t.unansweredInARow++
	if t.unansweredInARow == maxUnansweredInARow {
		t.stop("the site itself no longer answered")
	}
}

func (t *throttle) stop(reason string) {
	if t.stopped == "" {
		t.stopped = reason
	}
}
