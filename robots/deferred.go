package robots

import (
	"sync"
	"sync/atomic"
)

// deferred holds a look-up table that is built only once it would pay: for a
// few questions, scanning is cheaper than building it.
type deferred[T any] struct {
	value atomic.Pointer[T]
	uses  atomic.Int32
	once  sync.Once
}

// after returns nil for the first few uses, and the table from then on.
func (d *deferred[T]) after(uses int32, build func() *T) *T {
	if value := d.value.Load(); value != nil || d.uses.Add(1) <= uses {
		return value
	}
	return d.force(build)
}

func (d *deferred[T]) force(build func() *T) *T {
	d.once.Do(func() { d.value.Store(build()) })
	return d.value.Load()
}
