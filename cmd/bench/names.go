//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
)

// names measures what DNS adds. A process cannot be given a resolver from
// outside, so this calls the audit as a library, without the reports.
func (b *bench) names() {
	server := b.startServer(*siteCount, b.serveCorpus)
	defer server.Close()
	dns := startDNSServer()
	defer dns.close()

	namedSites := joinLines(*siteCount, func(site int) string {
		return fmt.Sprintf("- %s:%d", siteName(site), server.port)
	})
	addressSeries := b.libraryAuditSeries(server.siteList(*siteCount), dns)
	nameSeries := b.libraryAuditSeries(namedSites, dns)
	alternate(*rounds, addressSeries, nameSeries)

	byAddress := addressSeries.median()
	byName := nameSeries.median()
	printRow("by address (the CPU time includes the servers)", "%s", byAddress.times())
	label := fmt.Sprintf("by name, with a resolver that takes %d ms", dnsDelay.Milliseconds())
	printRow(label, "%s  %.2f×", byName.times(), byName.wallRatio(byAddress))
}

func (b *bench) libraryAuditSeries(sites string, dns *dnsServer) *series {
	cfg := must(config.Parse(b.path("names.yaml"), []byte(configText(sites))))
	cfg.Fetch.Network.Proxy = noProxy
	cfg.Fetch.Network.Lookup = dns.lookup

	return callSeries(func() {
		report := must(audit.Run(context.Background(), &cfg.Policy, audit.Options{Fetch: &cfg.Fetch}))
		for _, site := range report.Sites {
			if site.Robots.HTTPStatus != http.StatusOK {
				log.Panicf("%s was not fetched: %s", site.Site, site.Results[0].Message)
			}
		}
	})
}

func noProxy(*url.URL) (*url.URL, error) {
	return nil, nil
}
