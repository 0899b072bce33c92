package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// easeCollector lets the heap grow to 1.5 times what is live, plus 64 MB until
// done is called. The default, twice what is live, collects all the time while
// TLS handshakes churn a small heap, and wastes memory on a large one.
func easeCollector(sites int) (done func()) {
	const many = 100
	if sites < many || os.Getenv("GOGC") != "" {
		return func() {}
	}
	debug.SetGCPercent(50)
	// This counts as live, but is never touched and so takes no memory.
	ballast := make([]byte, 128<<20)
	return func() { runtime.KeepAlive(ballast) }
}
