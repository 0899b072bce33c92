package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	minSitesForBudget = 100
	baseBudget        = 165 << 20
	budgetPerSite     = 7 << 10
)

// keepMemoryBudget makes the garbage collector work to a budget until ctx ends.
//
// By default it runs each time the heap doubles. That is too often while TLS handshakes
// fill a small heap, and too late for a large one. docs/speed.md has the figures.
func keepMemoryBudget(ctx context.Context, sites int) {
	userHasChosen := os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != ""
	if sites < minSitesForBudget || userHasChosen {
		return
	}
	// With so high a percentage, only the limit starts a collection.
	const practicallyNever = 10_000
	budget := baseBudget + int64(sites)*budgetPerSite
	oldLimit := debug.SetMemoryLimit(budget)
	defer debug.SetMemoryLimit(oldLimit)
	oldPercent := debug.SetGCPercent(practicallyNever)
	defer debug.SetGCPercent(oldPercent)

	for ctx.Err() == nil {
		// A job that needs more gets more. Otherwise the collector would run without a pause.
		needed := liveHeap()*5/4 + baseBudget/4
		debug.SetMemoryLimit(max(budget, needed))
		time.Sleep(50 * time.Millisecond)
	}
}

func liveHeap() int64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}
