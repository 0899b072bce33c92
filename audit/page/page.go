// Package page finds out what a crawler would learn from fetching one page:
// whether it may be indexed, whether it needs a password, and what it loads.
package page

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
)

const (
	maxRedirects = 10
	maxSize      = 15 << 20
	maxAssets    = 500
)

// Page is a fetched page.
type Page struct {
	*fetch.Response
	Assets []string // style sheets and scripts, as written
	Base   string   // what Assets are relative to, if the page says

	start         *url.URL
	directives    []directive
	passwordField bool
}

// Fetch gets a page. It stops short of a sign-in page that it is sent to.
func Fetch(ctx context.Context, session *fetch.Session, u *url.URL, anonymous bool) *Page {
	p := &Page{start: u}
	response := session.Get(ctx, fetch.Request{
		URL: u, Anonymous: anonymous, MaxRedirects: maxRedirects,
		StopAt: func(next *url.URL) bool { return isSurelySignIn(next, u) },
		Read: func(_ int, header http.Header, body io.Reader) bool {
			*p = Page{start: u}
			p.read(header, body)
			return false
		},
	})
	p.Response = response
	return p
}

func (p *Page) read(header http.Header, body io.Reader) {
	for _, value := range header.Values("X-Robots-Tag") {
		p.directives = append(p.directives, parseDirectives("", value, "its X-Robots-Tag header")...)
	}
	contentType := header.Get("Content-Type")
	if contentType != "" && !strings.Contains(strings.ToLower(contentType), "html") {
		return
	}
	text, err := charset.NewReader(io.LimitReader(body, maxSize), contentType)
	if err != nil {
		return // the body is empty, or has failed, which the fetch reports
	}
	// Google honours a robots tag in the body too, so all of it is read.
	for tokens := html.NewTokenizer(text); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return
		case html.StartTagToken, html.SelfClosingTagToken:
			p.readTag(tokens)
		default:
		}
	}
}

func (p *Page) readTag(tokens *html.Tokenizer) {
	tag := tokens.Token()
	attribute := func(key string) string {
		for _, a := range tag.Attr {
			if a.Key == key {
				return strings.TrimSpace(a.Val)
			}
		}
		return ""
	}
	asset := ""
	switch tag.Data {
	case "meta":
		if name := strings.ToLower(attribute("name")); name != "" {
			p.directives = append(p.directives, parseDirectives(name, attribute("content"), "its "+name+" meta tag")...)
		}
	case "noscript":
		tokens.NextIsNotRawText()
	case "input":
		p.passwordField = p.passwordField || strings.EqualFold(attribute("type"), "password")
	case "base":
		p.Base = attribute("href")
	case "script":
		asset = attribute("src")
	case "link":
		if rel := strings.ToLower(attribute("rel")); strings.Contains(rel, "stylesheet") || rel == "modulepreload" || attribute("as") == "style" || attribute("as") == "script" {
			asset = attribute("href")
		}
	}
	if asset != "" && len(p.Assets) < maxAssets {
		p.Assets = append(p.Assets, asset)
	}
}
