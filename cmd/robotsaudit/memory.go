package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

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
		metrics.Read(live)
		debug.SetMemoryLimit(max(base+int64(sites)*perSite, int64(live[0].Value.Uint64())*3/2+base/4))
		time.Sleep(50 * time.Millisecond)
	}
}
