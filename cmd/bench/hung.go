//go:build linux

package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
)

// hung shows how much longer many sites take than one, if they share an address that never answers.
func (b *bench) hung() {
	const sites = 1000
	server := b.startServer(1, func(_ int, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	defer server.Close()

	measure := func(count int) measurement {
		list := joinLines(count, func(i int) string {
			return fmt.Sprintf(`- {site: site-%d.%s, connect_to: "%s"}`, i, sharedDomain, server.address(0))
		})
		return b.measureAudit(b.binary, auditRun{sites: list, flags: []string{"--format", "json"}, allowUnknown: true})
	}
	one := measure(1)
	all := measure(sites)
	report := must(os.ReadFile(b.path("reports/report.json")))
	unreachable := bytes.Count(report, []byte(`"state":"unreachable"`))

	printRow("one site that never answers", "%v", one)
	label := fmt.Sprintf("%d sites on one address that never answers", sites)
	printRow(label, "%v  %.2f× (target 3); %d are unreachable", all, all.wallRatio(one), unreachable)
}
