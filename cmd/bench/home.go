//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"
)

const homePageSize = 100_000

// healthyPage is compressed once, so that serving it costs little.
type healthyPage struct{ plain, gzipped []byte }

var (
	homePage = newPage("/")
	// Its canonical link names the page itself, whatever its URL is.
	productPage = newPage("#")
)

func newPage(canonical string) healthyPage {
	var page bytes.Buffer
	page.WriteString(`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Shop</title>` +
		`<meta name="robots" content="index, follow"><link rel="canonical" href="` + canonical + `">` +
		`<link rel="stylesheet" href="/theme.css"><script src="/theme.js" defer></script></head><body>`)
	const card = `<div class="card card-%d"><a href="/products/%x"><img src="/media/%x.webp" alt="" loading="lazy">` +
		`<h3>Product %d</h3></a><p class="price">%d.95</p></div>` + "\n"
	random := rand.New(rand.NewPCG(1, 2))
	for page.Len() < homePageSize {
		id := random.Uint64()
		fmt.Fprintf(&page, card, id%7, id, random.Uint64(), id%9999, id%90)
	}
	page.WriteString("</body></html>")

	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	must(writer.Write(page.Bytes()))
	panicOnError(writer.Close())
	return healthyPage{plain: page.Bytes(), gzipped: compressed.Bytes()}
}

func serveHomePage(w http.ResponseWriter, r *http.Request) {
	time.Sleep(responseDelay)
	homePage.serve(w, r)
}

func (p healthyPage) serve(w http.ResponseWriter, r *http.Request) {
	body := p.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		body = p.gzipped
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(body) // the client reports a short body
}
