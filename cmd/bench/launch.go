//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
)

// launch compares a launch check of many key URLs with curl, which only downloads them on as many connections.
func (b *bench) launch() {
	// A nearby server is the harder test, because the time for reading the pages then counts.
	for _, delay := range []time.Duration{20 * time.Millisecond, 0} {
		b.launchWith(delay)
	}
}

func (b *bench) launchWith(delay time.Duration) {
	const urls = 5000
	server := b.startServer(1, func(_ int, w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		switch {
		case r.URL.Path == "/robots.txt":
			fmt.Fprintf(w, "User-agent: *\nDisallow: /private\nSitemap: https://%s/sitemap.txt\n", r.Host)
		case r.URL.Path == "/sitemap.txt":
			fmt.Fprintf(w, "https://%s/\n", r.Host)
		case strings.HasPrefix(r.URL.Path, "/products/"):
			productPage.serve(w, r)
		default:
			http.NotFound(w, r)
		}
	})
	defer server.Close()
	site := server.origin(0)
	b.writeFile("Pages.csv", "Top pages,Clicks\n"+joinLines(urls, func(i int) string {
		return fmt.Sprintf("%s/products/%d,%d", site, i, urls-i)
	}))
	b.writeFile("curl.cfg", joinLines(urls, func(i int) string {
		return fmt.Sprintf("url = %s/products/%d\noutput = /dev/null", site, i)
	}))

	check := []string{"check", site, "--policy", "launch", "--urls", "Pages.csv", "--ca-file", caFile}
	b.requireInReport("All 5,000 key URLs, with 12,502,500 clicks, can be indexed", check)
	connections := strconv.Itoa(fetch.Defaults().PerAddress)
	download := invocation{args: []string{
		"--silent", "--fail", "--compressed", "--cacert", caFile, "--config", "curl.cfg",
		"--parallel", "--parallel-immediate", "--parallel-max", connections,
	}}
	curlSeries := &series{measure: func() measurement { return b.measureProcess(*curlPath, download) }}
	audits := &series{measure: func() measurement { return b.measureProcess(b.binary, invocation{args: check}) }}
	alternate(*rounds, curlSeries, audits)

	curl, audit := curlSeries.median(), audits.median()
	printRow(
		fmt.Sprintf("curl %s, %d URLs, %s connections, %v each", curlVersion(), urls, connections, delay),
		"%v",
		curl,
	)
	printRow(
		"robotsaudit check --policy launch --urls",
		"%v  %.2f× curl (target 1.2, 150 MB)",
		audit,
		audit.wallRatio(curl),
	)
}

// requireInReport makes sure that a command is not fast because its requests fail.
func (b *bench) requireInReport(text string, args []string) {
	b.measureProcess(b.binary, invocation{args: append(args, "--format", "json", "--out", "checked")})
	if report := must(os.ReadFile(b.path("checked/report.json"))); !bytes.Contains(report, []byte(text)) {
		log.Panicf("the report does not say %q: %.2000s", text, report)
	}
}

// lists shows the memory that a portfolio takes when each site has many key URLs.
func (b *bench) lists() {
	const sites, urls = 300, 10_000
	server := b.startServer(sites, func(_ int, w http.ResponseWriter, _ *http.Request) {
		time.Sleep(responseDelay)
		fmt.Fprint(w, "User-agent: *\nDisallow: /private\n")
	})
	defer server.Close()
	b.writeFile("urls.txt", joinLines(urls, func(i int) string { return fmt.Sprint("/products/", i) }))
	siteList := joinLines(sites, func(site int) string {
		return fmt.Sprintf(`- {site: "%s", expect: {allowed: {from: urls.txt}}}`, server.origin(site))
	})
	audits := b.compare(func(program string) measurement { return b.measureAudit(program, auditRun{sites: siteList}) })
	printRow(
		fmt.Sprintf("robotsaudit run, %d sites with %d allowed key URLs each", sites, urls),
		"%v",
		audits.binary.median(),
	)
	audits.printBaseline()
}
