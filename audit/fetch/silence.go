package fetch

import (
	"sync"
	"time"
)

// An address is silent when its requests only time out. At the usual pace, 1,000 sites there would take an hour.
// No site can be skipped, because one virtual host may hang while the next one answers. So each site is still
// asked, and has its whole deadline, but it passes its slot on early. The first answer ends this.
const (
	// roundsUntilSilent is how many times each slot must time out, so that a few dead sites change nothing.
	roundsUntilSilent = 2
	// At a silent address, a request keeps its slot for this fraction of the time that a timeout takes there.
	// By default that makes 20 requests a second, which is half of what a server gets if it answers in 200 ms.
	slotTimeDivisor = 25
)

// silence counts the requests to one address that have timed out since it last answered.
type silence struct {
	mu          sync.Mutex
	lastAnswer  time.Time
	timeouts    int
	longestWait time.Duration // it is less than the deadline if a name has several addresses to try
}

// noteAnswer takes in a request that ended in any other way than a timeout.
func (s *silence) noteAnswer() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastAnswer = time.Now()
	s.timeouts = 0
	s.longestWait = 0
}

// noteTimeout takes in a request that timed out. It does not count if the address answered another meanwhile.
func (s *silence) noteTimeout(started time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lastAnswer.After(started) {
		return
	}
	s.timeouts++
	s.longestWait = max(s.longestWait, time.Since(started))
}

// hasLasted reports whether at least this many requests in a row have timed out.
func (s *silence) hasLasted(timeouts int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.timeouts >= timeouts
}

// slotTime returns how long a request keeps its slot if the address is silent. It is zero if nothing has timed out.
func (s *silence) slotTime() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.longestWait / slotTimeDivisor
}
