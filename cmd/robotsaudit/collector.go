package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// budgetMemory has the collector work to a budget until ctx ends. By default it
// runs whenever the heap doubles: all the time while TLS handshakes churn a
// small heap, and too late on a large one. GOGC or GOMEMLIMIT overrides this.
func budgetMemory(ctx context.Context, sites int) {
	const few, base, perSite = 100, 115 << 20, 8 << 10
	if sites < few || os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	limit, percent := debug.SetMemoryLimit(-1), debug.SetGCPercent(10_000)
	defer debug.SetMemoryLimit(limit)
	defer debug.SetGCPercent(percent)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for ctx.Err() == nil {
		// A job that needs more gets more, or the collector would run without pause.
		metrics.Read(live)
		debug.SetMemoryLimit(max(base+int64(sites)*perSite, int64(live[0].Value.Uint64())*3/2+base/4))
		time.Sleep(50 * time.Millisecond)
	}
}
