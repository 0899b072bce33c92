//go:build linux

package main

import (
	"fmt"
	"net/http"
	"sync/atomic"
)

// scale compares the portfolio with one of ten times the size, in which no two sites share a file.
func (b *bench) scale() {
	smallCount := *siteCount
	largeCount := 10 * smallCount
	var distinctFiles atomic.Bool
	server := b.startServer(largeCount, func(site int, w http.ResponseWriter, r *http.Request) {
		if distinctFiles.Load() {
			fmt.Fprintf(w, "# site %d\n", site)
		}
		b.serveCorpus(site, w, r)
	})
	defer server.Close()

	smallRun := auditRun{sites: server.siteList(smallCount)}
	small := medianOf(*rounds, func() measurement { return b.measureAudit(b.binary, smallRun) })
	distinctFiles.Store(true)
	large := b.measureAudit(b.binary, auditRun{sites: server.siteList(largeCount)})

	printRow(fmt.Sprintf("%d sites", smallCount), "%v", small)
	label := fmt.Sprintf("%d sites, every file distinct (one run)", largeCount)
	printRow(label, "%v  %.1f× (target 11, 1000 MB)", large, large.wallRatio(small))
}
