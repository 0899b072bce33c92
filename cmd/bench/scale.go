//go:build linux

package main

import (
	"fmt"
	"net/http"
)

// scale compares a portfolio with one of ten times the size. No two sites share a file.
func (b *bench) scale() {
	smallCount := *siteCount
	largeCount := 10 * smallCount
	server := b.startServer(largeCount, func(site int, w http.ResponseWriter, r *http.Request) {
		b.serveCorpus(site, w, r)
		fmt.Fprintf(w, "\n# site %d\n", site)
	})
	defer server.Close()

	smallRun := auditRun{sites: server.siteList(smallCount)}
	small := medianOf(*rounds, func() measurement { return b.measureAudit(b.binary, smallRun) })
	printRow(fmt.Sprintf("%d sites, every file distinct", smallCount), "%v", small)
	measurePage(b.path("reports/report.html"))

	large := b.measureAudit(b.binary, auditRun{sites: server.siteList(largeCount)})

	label := fmt.Sprintf("%d sites, every file distinct (one run)", largeCount)
	printRow(label, "%v  %.1f× (target 11, 1000 MB)", large, large.wallRatio(small))
	measurePage(b.path("reports/report.html"))
}
