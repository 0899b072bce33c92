package fetch

import (
	"sync"

	"golang.org/x/sync/semaphore"
)

// serverLimits limits the requests that are under way to each server address.
type serverLimits struct {
	perAddress int

	mu        sync.Mutex
	byAddress map[string]*serverLimit
}

type serverLimit struct {
	slots   *semaphore.Weighted
	users   int // requests that are under way or wait for a slot
	silence silence
}

func newServerLimits(perAddress int) *serverLimits {
	return &serverLimits{perAddress: perAddress, byAddress: map[string]*serverLimit{}}
}

// join returns the address's limit. Call leave when done with it.
func (l *serverLimits) join(address string) *serverLimit {
	l.mu.Lock()
	defer l.mu.Unlock()
	limit := l.byAddress[address]
	if limit == nil {
		limit = &serverLimit{slots: semaphore.NewWeighted(int64(l.perAddress))}
		l.byAddress[address] = limit
	}
	limit.users++
	return limit
}

// leave forgets an address that nobody uses, so that memory does not grow with the portfolio.
// It keeps one whose last request timed out, because those who wait to try again will come back.
func (l *serverLimits) leave(address string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	limit := l.byAddress[address]
	limit.users--
	if limit.users == 0 && !limit.silence.hasLasted(1) {
		delete(l.byAddress, address)
	}
}
