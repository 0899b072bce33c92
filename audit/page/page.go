// Package page reads what a crawler would learn from one page: whether it may be
// indexed, where it leads, whether it asks for a password, and what it loads.
package page

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

const (
	// MaxSize is how much of a page is read.
	MaxSize = 15 << 20
	// MaxAssets is how many style sheets and scripts of a page are listed.
	MaxAssets     = 2000
	maxTitle      = 200
	maxCanonicals = 20
	// googlebotLimit is how much of a page Googlebot reads.
	googlebotLimit = 2_000_000
)

// Content is what a page's headers and body say. Its URLs are as written.
type Content struct {
	// Title is the start of the title in the head, as it is written.
	Title string
	Base  string // what the URLs are relative to, if the page says
	// Assets are the style sheets and scripts.
	Assets     []string
	Anchors    Anchors
	Canonicals []string
	// Refresh is where a quick meta refresh or Refresh header leads.
	Refresh          string
	HasPasswordField bool
	// LinksBesidePassword counts the first links of a page that has such a field.
	LinksBesidePassword int

	// Size is how many bytes of HTML were read.
	Size int
	// IsBlank is set if the answer claims to be HTML and has no body.
	IsBlank bool
	// TooLarge and TooManyAssets mean that the page has more than was read.
	TooLarge, TooManyAssets bool

	directives []directive
}

// Parse reads a page. A failure of the body ends the reading, and is for the caller to notice.
func Parse(header http.Header, body io.Reader) Content {
	var p parser
	p.readHeader(header)
	contentType := header.Get("Content-Type")
	if contentType != "" && !strings.Contains(strings.ToLower(contentType), "html") {
		return p.Content
	}
	limited := &io.LimitedReader{R: body, N: MaxSize + 1}
	text, err := asUTF8(limited, contentType)
	if err != nil {
		p.IsBlank = contentType != "" && errors.Is(err, io.EOF)
		return p.Content
	}
	p.readBody(text)
	p.TooLarge = limited.N == 0
	if p.HasPasswordField {
		p.LinksBesidePassword = len(p.Anchors.Links())
	}
	return p.Content
}

// asUTF8 is [charset.NewReader], but does not convert UTF-8 to itself. That would take longer than finding the tags.
func asUTF8(body io.Reader, contentType string) (io.Reader, error) {
	const previewSize = 1024
	buffered := bufio.NewReaderSize(body, previewSize)
	preview, err := buffered.Peek(previewSize)
	if len(preview) == 0 {
		return nil, err
	}
	encoding, name, _ := charset.DetermineEncoding(preview, contentType)
	if name == "utf-8" {
		return buffered, nil
	}
	return encoding.NewDecoder().Reader(buffered), nil
}

// Resolve returns the URL that a reference on the page stands for, or nil if that is not a usable http or https URL.
func (c *Content) Resolve(pageURL *url.URL, reference string) *url.URL {
	if len(c.Base) > origin.MaxURLLength || len(reference) > origin.MaxURLLength {
		return nil
	}
	base, err := pageURL.Parse(c.Base)
	if err != nil {
		base = pageURL
	}
	resolved, err := base.Parse(reference)
	if err != nil || resolved.Hostname() == "" || resolved.Scheme != "http" && resolved.Scheme != "https" {
		return nil
	}
	resolved.User = nil
	resolved.Fragment = ""
	return resolved
}
