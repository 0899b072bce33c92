package fetch

import (
	"context"
	"sync"
)

// gates caps the requests under way to each server address.
type gates struct {
	width int
	mu    sync.Mutex
	open  map[string]*gate
}

type gate struct {
	slots chan struct{}
	users int
}

// join returns the address's slots, and a function to call when done with them.
func (g *gates) join(address string) (slots chan struct{}, leave func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	entry := g.open[address]
	if entry == nil {
		entry = &gate{slots: make(chan struct{}, g.width)}
		g.open[address] = entry
	}
	entry.users++
	return entry.slots, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if entry.users--; entry.users == 0 {
			delete(g.open, address)
		}
	}
}

func acquire(ctx context.Context, slots chan struct{}) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
