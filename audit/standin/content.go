package standin

import (
	"bytes"
	"net/http"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/robotsaudit/robotsaudit/audit/markup"
)

// A page with more text or links than this is the site's own, whatever it is about.
const (
	maxTextSize = 2500
	maxLinks    = 40
)

// content is the start of a page, in the form that signs.csv describes. Text and
// code are kept apart, so that an article which quotes a product's code does not match it.
type content struct {
	title string
	text  string
	code  string
}

// readContent returns nil if the body cannot be that of a stand-in.
func readContent(answer Answer) *content {
	if answer.Status < http.StatusBadRequest && !isPage(answer) {
		return nil
	}
	if hasManyLinks(answer.BodyStart) {
		return nil
	}
	var r contentReader
	tokens := markup.NewScanner(bytes.NewReader(answer.BodyStart))
	defer tokens.Close()
	for tokens.Next() {
		r.read(tokens)
		if len(r.text) > maxTextSize {
			return nil
		}
	}
	// The title and the text of a long page may be still to come, so they do not count as empty.
	if len(answer.BodyStart) >= BodySize {
		r.text = append(r.text, " more"...)
		if r.title == "" {
			r.title = "more"
		}
	}
	host := answer.URL.Hostname()
	return &content{
		title: plainWords(r.title, host),
		text:  plainWords(string(r.text), host),
		code:  plainCode(r.code),
	}
}

// isPage goes by the body, because some servers call anything text/plain that is asked for as a .txt file.
func isPage(answer Answer) bool {
	contentType := strings.ToLower(answer.Header.Get("Content-Type"))
	if strings.Contains(contentType, "xml") && !strings.Contains(contentType, "html") {
		return false
	}
	start := bytes.TrimLeft(answer.BodyStart, "\uFEFF \t\r\n")
	return bytes.HasPrefix(start, []byte("<"))
}

// contentReader collects the parts of a page's start.
type contentReader struct {
	opened  atom.Atom // the tag that came just before
	decoder markup.Decoder

	title string
	text  []byte
	code  []byte
}

// hasManyLinks is a quick test that most home pages pass, which saves reading their attributes.
func hasManyLinks(start []byte) bool {
	tokens := markup.NewScanner(bytes.NewReader(start))
	defer tokens.Close()
	links := 0
	for links <= maxLinks && tokens.Next() {
		if tokens.Kind == markup.StartTag && tokens.Name() == atom.A {
			links++
		}
	}
	return links > maxLinks
}

func (r *contentReader) read(tokens *markup.Scanner) {
	opened := r.opened
	r.opened = 0
	switch tokens.Kind {
	case markup.StartTag:
		r.opened = tokens.Name()
		r.readTag(tokens.Raw())
	case markup.Text:
		r.readText(bytes.TrimSpace(tokens.Raw()), opened)
	}
}

func (r *contentReader) readTag(tag []byte) {
	// Any page may link to a product, or name it in a description or a security policy.
	if r.opened == atom.A || r.opened == atom.Meta && !bytes.Contains(bytes.ToLower(tag), []byte("refresh")) {
		return
	}
	for _, attribute := range r.decoder.Attributes(tag) {
		r.code = append(r.code, attribute.Name+"="+attribute.Value+">"...)
	}
}

func (r *contentReader) readText(raw []byte, within atom.Atom) {
	if len(raw) == 0 || within == atom.Style || within == atom.Noscript {
		return
	}
	if within == atom.Script {
		r.code = append(r.code, raw...)
		return
	}
	text := strings.TrimSpace(html.UnescapeString(string(raw)))
	switch {
	case text == "":
	case within != atom.Title:
		r.text = append(r.text, text+" "...)
	case r.title == "": // a picture may have a title too
		r.title = text
	}
}

// plainWords returns the words in lower case, with DOMAIN for the host and the domains above it.
func plainWords(text, host string) string {
	text = strings.ToLower(text)
	name := "www." + strings.ToLower(host)
	for strings.Contains(name, ".") {
		text = strings.ReplaceAll(text, name, "DOMAIN")
		_, name, _ = strings.Cut(name, ".")
	}
	isBetweenWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(text, isBetweenWords), " ")
}

// plainCode leaves out what differs between two spellings of the same code.
func plainCode(code []byte) string {
	plain := code[:0]
	for _, b := range code {
		switch {
		case b <= ' ' || b == '"' || b == '\'' || b == '\\':
		case 'A' <= b && b <= 'Z':
			plain = append(plain, b+'a'-'A')
		default:
			plain = append(plain, b)
		}
	}
	return string(plain)
}
