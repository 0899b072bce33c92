package robots

import (
	"sync"
	"sync/atomic"
)

// lazy holds a look-up table that is built only after several uses. For a few
// questions, a linear scan is faster than building the table.
type lazy[T any] struct {
	value atomic.Pointer[T]
	uses  atomic.Int32
	once  sync.Once
}

// getAfter returns nil for the first few calls, and the table from then on.
func (l *lazy[T]) getAfter(calls int32, build func() *T) *T {
	if value := l.value.Load(); value != nil {
		return value
	}
	uses := l.uses.Add(1)
	if uses <= calls {
		return nil
	}
	return l.get(build)
}

// get returns the table, and builds it if necessary.
func (l *lazy[T]) get(build func() *T) *T {
	l.once.Do(func() { l.value.Store(build()) })
	return l.value.Load()
}
