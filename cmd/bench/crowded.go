//go:build linux

package main

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"time"
)

// crowded shows whether many sites on one address delay the sites that have addresses of their own.
func (b *bench) crowded() {
	const (
		sites      = 400   // of each kind
		sharedSite = sites // it has the shared address, and comes after the others
	)
	var (
		firstRequest, lastAnswer     atomic.Int64 // Unix nanoseconds; the shared address does not set lastAnswer
		sharedRequests, peakRequests atomic.Int64 // in progress at the shared address
	)
	server := b.startServer(sites+1, func(site int, w http.ResponseWriter, r *http.Request) {
		firstRequest.CompareAndSwap(0, time.Now().UnixNano())
		if site != sharedSite {
			b.serveCorpus(site, w, r)
			lastAnswer.Store(time.Now().UnixNano())
			return
		}
		inProgress := sharedRequests.Add(1)
		defer sharedRequests.Add(-1)
		peakRequests.Store(max(peakRequests.Load(), inProgress))
		b.serveCorpus(site, w, r)
	})
	defer server.Close()

	// The wall time is taken at the server. The CPU time is that of the whole run.
	measureAtServer := func(siteList string) measurement {
		firstRequest.Store(0)
		m := b.measureAudit(b.binary, auditRun{sites: siteList})
		m.wall = time.Duration(lastAnswer.Load() - firstRequest.Load())
		return m
	}
	onOwnAddresses := server.siteList(sites)
	onSharedAddress := joinLines(sites, func(i int) string {
		return fmt.Sprintf(`- {site: site-%d.%s, connect_to: "%s"}`, i, sharedDomain, server.address(sharedSite))
	})
	alone := measureAtServer(onOwnAddresses)
	behind := measureAtServer(onSharedAddress + onOwnAddresses)

	printRow(fmt.Sprintf("%d sites alone, first request to last answer", sites), "%s", alone.times())
	printRow(
		fmt.Sprintf("the same, listed after %d sites on one address", sites),
		"%s  %.2f×; at most %d at once there",
		behind.times(), behind.wallRatio(alone), peakRequests.Load(),
	)
}
