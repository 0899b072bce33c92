// Package page reads what a crawler would learn from one page: whether it may
// be indexed, whether it asks for a password, and what it loads.
package page

import (
	"io"
	"net/http"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

const (
	maxSize   = 15 << 20
	maxAssets = 500
)

// Content is what a page's headers and body say.
type Content struct {
	Assets           []string // style sheets and scripts, as written
	Base             string   // what Assets are relative to, if the page says
	HasPasswordField bool

	directives []directive
}

// Parse reads a page. A failure of the body ends the reading, and is for the caller to notice.
func Parse(header http.Header, body io.Reader) Content {
	var c Content
	for _, value := range header.Values("X-Robots-Tag") {
		c.directives = append(c.directives, parseDirectives("", value, "its X-Robots-Tag header")...)
	}
	contentType := header.Get("Content-Type")
	if contentType != "" && !strings.Contains(strings.ToLower(contentType), "html") {
		return c
	}
	text, err := charset.NewReader(io.LimitReader(body, maxSize), contentType)
	if err != nil {
		return c
	}
	// Google obeys a robots tag in the body too, so the whole page is read.
	tokens := html.NewTokenizer(text)
	for {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return c
		}
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		tag := tokens.Token()
		if tag.Data == "noscript" {
			tokens.NextIsNotRawText()
		}
		c.readTag(tag)
	}
}

func (c *Content) readTag(tag html.Token) {
	switch tag.Data {
	case "meta":
		if name := strings.ToLower(attribute(tag, "name")); name != "" {
			found := parseDirectives(name, attribute(tag, "content"), "its "+name+" meta tag")
			c.directives = append(c.directives, found...)
		}
	case "input":
		if strings.EqualFold(attribute(tag, "type"), "password") {
			c.HasPasswordField = true
		}
	case "base":
		c.Base = attribute(tag, "href")
	case "script":
		c.addAsset(attribute(tag, "src"))
	case "link":
		if linksToAsset(tag) {
			c.addAsset(attribute(tag, "href"))
		}
	}
}

func (c *Content) addAsset(reference string) {
	if reference != "" && len(c.Assets) < maxAssets {
		c.Assets = append(c.Assets, reference)
	}
}

func linksToAsset(link html.Token) bool {
	rel := strings.ToLower(attribute(link, "rel"))
	as := attribute(link, "as")
	return strings.Contains(rel, "stylesheet") || rel == "modulepreload" || as == "style" || as == "script"
}

func attribute(tag html.Token, key string) string {
	for _, a := range tag.Attr {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}
