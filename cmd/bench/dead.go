//go:build linux

package main

import (
	"fmt"
	"net/http"
)

// dead shows whether many sites that never answer delay a run more than one does.
func (b *bench) dead() {
	const (
		sites     = 400
		deadEvery = 20 // the first site is one of the dead
	)
	server := b.startServer(sites, func(site int, w http.ResponseWriter, r *http.Request) {
		if site%deadEvery == 0 {
			<-r.Context().Done()
			return
		}
		b.serveCorpus(site, w, r)
	})
	defer server.Close()

	one := b.measureAudit(b.binary, auditRun{sites: server.siteList(1), allowUnknown: true})
	all := b.measureAudit(b.binary, auditRun{sites: server.siteList(sites), allowUnknown: true})

	printRow("one site that never answers", "%v", one)
	label := fmt.Sprintf("%d sites, of which %d never answer", sites, sites/deadEvery)
	extraTime := all.wall - one.wall
	printRow(label, "%v  %+.2f s (target +1)", all, extraTime.Seconds())
}
