//go:build linux

package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

const (
	sitemapURLs = 50_000
	// validSitemap is what the report says if every URL was read and matched.
	validSitemap = "The sitemaps are valid: 50,000 URLs in 1 file"
	// The sitemaps are generated once, for this site. The server puts each site's own address in its place.
	sitemapSite = "https://SITE"
)

// sitemapShape is one way to write a sitemap's entries.
type sitemapShape struct {
	name      string
	entry     string // a format, which is given the page's URL
	isGzipped bool
}

const usualEntry = "<url><loc>%[1]s</loc><lastmod>2027-01-01</lastmod>" +
	"<changefreq>daily</changefreq><priority>0.8</priority></url>"

var sitemapShapes = []sitemapShape{
	{name: "lastmod, changefreq and priority", entry: usualEntry},
	{name: "the same in gzip", entry: usualEntry, isGzipped: true},
	{name: "images and languages", entry: `  <url>
    <loc>%[1]s</loc>
    <xhtml:link rel="alternate" hreflang="de" href="%[1]s?lang=de"/>
    <xhtml:link rel="alternate" hreflang="fr" href="%[1]s?lang=fr"/>
    <image:image><image:loc>%[1]s.webp</image:loc><image:title>Crème brûlée</image:title></image:image>
  </url>`},
	{name: "entities", entry: "<url><loc>%[1]s?a=1&amp;b=2&amp;c=&#39;3&#x27;</loc></url>"},
	{name: "CDATA", entry: "<url><loc><![CDATA[%[1]s]]></loc>" +
		"<lastmod><![CDATA[2027-01-01T09:15:00+01:00]]></lastmod></url>"},
}

// text returns a sitemap whose URLs are in a folder that no rule blocks.
func (s sitemapShape) text() string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<urlset xmlns="` + sitemap.Namespace + `" xmlns:xhtml="http://www.w3.org/1999/xhtml"` +
		` xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">` + "\n" +
		joinLines(sitemapURLs, func(i int) string { return fmt.Sprintf(s.entry, fmt.Sprint(sitemapSite, "/p/", i)) }) +
		"</urlset>\n"
}

// sitemaps compares "sitemap: valid" with xmllint, which only checks that a local file is well-formed XML.
func (b *bench) sitemaps() {
	for _, shape := range sitemapShapes {
		b.oneSitemap(shape)
	}
	b.manySitemaps()
}

func (b *bench) oneSitemap(shape sitemapShape) {
	var content atomic.Pointer[string]
	server := b.startSitemapServer(1, func(w io.Writer, _ string) { _, _ = io.WriteString(w, *content.Load()) })
	defer server.Close()
	text := strings.ReplaceAll(shape.text(), sitemapSite, server.origin(0))
	if shape.isGzipped {
		text = gzipText(text)
	}
	content.Store(&text)

	lint := invocation{args: []string{"--stream", "--noout", b.writeFile("sitemap.xml", text)}}
	check := invocation{args: []string{"check", server.origin(0), "--sitemap", "valid", "--ca-file", caFile}}
	b.requireInReport(validSitemap, check.args)
	lints := &series{measure: func() measurement { return b.measureProcess("xmllint", lint) }}
	audits := b.compare(func(program string) measurement { return b.measureProcess(program, check) }, lints)

	xmllint, audit := lints.median(), audits.binary.median()
	printRow(fmt.Sprintf("xmllint --stream, %s, %.1f MB", shape.name, float64(len(text))/1e6), "%v", xmllint)
	printRow("robotsaudit check --sitemap valid", "%v  %.2f× xmllint, CPU %.2f× (target 3)",
		audit, audit.wallRatio(xmllint), ratio(audit.cpu, xmllint.cpu))
	audits.printBaseline()
}

// manySitemaps allows no retries, because they would hide a timeout.
func (b *bench) manySitemaps() {
	const sites = 500
	pieces := strings.Split(sitemapShapes[0].text(), sitemapSite)
	server := b.startSitemapServer(sites, func(w io.Writer, site string) { writeJoined(w, pieces, site) })
	defer server.Close()
	b.writeFile("robotsaudit.yaml", "expect: {sitemap: valid}\n"+
		"fetch: {ca_file: "+caFile+", retries: 0}\n"+
		"sites:\n"+server.siteList(sites))
	panicOnError(os.RemoveAll(b.path("robotsaudit.history.db")))

	run := invocation{args: []string{"run", "--format", "json", "--out", "checked"}, allowUnknown: true}
	audit := b.measureProcess(b.binary, run)
	valid := b.countSitesSaying(validSitemap)
	timeouts := b.countSitesSaying("timed out")
	printRow(fmt.Sprintf("robotsaudit run, %d sites with one such sitemap each", sites),
		"%v  %d valid, %d timed out (target 300 MB, none)", audit, valid, timeouts)
	if valid+timeouts < sites {
		log.Panicf("%d sitemaps failed for another reason", sites-valid-timeouts)
	}
}

// startSitemapServer starts sites that answer without a delay, even for their home page.
func (b *bench) startSitemapServer(sites int, writeSitemap func(w io.Writer, site string)) *server {
	robotsText := generateRobots(1, fileShape{rules: 200, wildcards: 40, groups: 1})
	server := b.startServer(sites, nil)
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/robots.txt":
			fmt.Fprintf(w, "%sSitemap: https://%s/sitemap.xml\n", robotsText, r.Host)
		case "/sitemap.xml":
			writeSitemap(w, "https://"+r.Host)
		default:
			homePage.serve(w, r)
		}
	})
	return server
}

// writeJoined writes in large parts, so that the server takes little of the CPU time and the memory.
func writeJoined(w io.Writer, pieces []string, separator string) {
	buffered := bufio.NewWriterSize(w, 64<<10)
	for i, piece := range pieces {
		if i > 0 {
			_, _ = buffered.WriteString(separator)
		}
		_, _ = buffered.WriteString(piece)
	}
	_ = buffered.Flush() // the client reports a short body
}

func gzipText(text string) string {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	must(io.WriteString(writer, text))
	panicOnError(writer.Close())
	return compressed.String()
}

// countSitesSaying counts the sites of the last report that have the text in a message.
func (b *bench) countSitesSaying(text string) int {
	var report result.Report
	panicOnError(json.Unmarshal(must(os.ReadFile(b.path("checked/report.json"))), &report))
	says := func(r result.Result) bool { return strings.Contains(r.Message, text) }
	count := 0
	for _, site := range report.Sites {
		if slices.ContainsFunc(site.Results, says) {
			count++
		}
	}
	return count
}
