//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"strings"
)

// portfolio compares a whole audit with programs that only download the same files.
func (b *bench) portfolio() {
	server := b.startServer(*siteCount, b.serveCorpus)
	defer server.Close()
	sites := server.siteList(*siteCount)
	b.requireAllFetched(b.binary, sites)
	if b.baseline != "" {
		b.requireAllFetched(b.baseline, sites)
	}

	curlSetting, curlSeries := b.fastestCurl(server)
	goLoopSeries := b.goLoopSeries(server)
	measureAudit := func(program string) measurement {
		return b.measureAudit(program, auditRun{sites: sites})
	}
	audits := b.compare(measureAudit, curlSeries, goLoopSeries)

	curl := curlSeries.median()
	goLoop := goLoopSeries.median()
	audit := audits.binary.median()
	printRow("curl "+curlVersion()+" "+curlSetting, "%v  downloads only", curl)
	printRow("an untuned Go loop, downloads only", "%v  %.2f× curl", goLoop, goLoop.wallRatio(curl))
	label := fmt.Sprintf("robotsaudit run, %d sites", *siteCount)
	printRow(label, "%v  %.2f× curl (target 0.65, 300 MB)", audit, audit.wallRatio(curl))
	audits.printBaseline()
	measurePage(b.path("reports/report.html"))
}

// requireAllFetched makes sure that a run is not fast because its fetches fail.
func (b *bench) requireAllFetched(program, sites string) {
	b.measureAudit(program, auditRun{sites: sites, flags: []string{"--format", "json"}})
	report := must(os.ReadFile(b.path("reports/report.json")))
	// The status is counted and not the state, because a few real files are a firewall's page.
	fetched := bytes.Count(report, []byte(`"http_status":200`))
	listed := strings.Count(sites, "\n")
	if fetched != listed {
		log.Panicf("%s fetched only %d of %d sites", program, fetched, listed)
	}
}

// goLoopSeries runs downloadAll in a process of its own, so that its memory and CPU time can be measured.
func (b *bench) goLoopSeries(server *server) *series {
	b.writeFile("sites.txt", joinLines(*siteCount, server.origin))
	self := must(os.Executable())
	inv := invocation{args: []string{downloadCommand, "sites.txt"}}
	return &series{measure: func() measurement { return b.measureProcess(self, inv) }}
}
