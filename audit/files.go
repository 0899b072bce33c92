package audit

import (
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// fileStore collects each distinct robots.txt of a run. It is safe for concurrent use.
type fileStore struct {
	mu  sync.Mutex
	all result.Files
}

// add stores a file, and returns its digest.
func (s *fileStore) add(text string) string {
	digest := result.Digest(text)
	if s.has(digest) {
		return digest
	}
	deflated := result.Deflate(text) // too slow to do under the lock

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.all == nil {
		s.all = result.Files{}
	}
	s.all[digest] = deflated
	return digest
}

func (s *fileStore) has(digest string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, found := s.all[digest]
	return found
}
