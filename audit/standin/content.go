package standin

import (
	"bytes"
	"net/http"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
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
	r := contentReader{tokens: html.NewTokenizer(bytes.NewReader(answer.BodyStart))}
	for r.read() {
		if len(r.text) > maxTextSize || r.links > maxLinks {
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

// contentReader uses the tokenizer's own buffers, because it runs on every home page.
type contentReader struct {
	tokens *html.Tokenizer
	opened atom.Atom // the tag that came just before
	links  int

	title string
	text  []byte
	code  []byte
}

// read takes in the next token, and reports whether there was one.
func (r *contentReader) read() bool {
	kind := r.tokens.Next()
	opened := r.opened
	r.opened = 0
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		r.readTag()
	case html.TextToken:
		r.readText(opened)
	}
	return kind != html.ErrorToken
}

func (r *contentReader) readTag() {
	name, hasMore := r.tokens.TagName()
	r.opened = atom.Lookup(name)
	// Any page may link to a product, or name it in a description or a security policy.
	if r.opened == atom.A {
		r.links++
		return
	}
	if r.opened == atom.Meta && !bytes.Contains(bytes.ToLower(r.tokens.Raw()), []byte("refresh")) {
		return
	}
	for hasMore {
		var key, value []byte
		key, value, hasMore = r.tokens.TagAttr()
		r.code = append(r.code, key...)
		r.code = append(r.code, '=')
		r.code = append(r.code, value...)
		r.code = append(r.code, '>')
	}
}

func (r *contentReader) readText(within atom.Atom) {
	if within == atom.Style || within == atom.Noscript {
		return
	}
	text := bytes.TrimSpace(r.tokens.Text())
	switch {
	case len(text) == 0:
	case within == atom.Script:
		r.code = append(r.code, text...)
	case within != atom.Title:
		r.text = append(r.text, text...)
		r.text = append(r.text, ' ')
	case r.title == "": // a picture may have a title too
		r.title = string(text)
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
