// Package sitemap reads sitemaps in every form that the protocol allows, as a
// stream, and reports where they break it.
package sitemap

import (
	"bufio"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// The protocol's limits for one file.
const (
	maxEntries   = 50_000
	maxBytes     = 52_428_800
	maxURLLength = 2047
)

// Document is the result of reading one file.
type Document struct {
	IsIndex bool // its entries are sitemaps, not pages
	IsNews  bool // it declares the namespace of Google News
	Entries int
	Bytes   int // uncompressed
	// Flaws has the first flaw of each kind.
	Flaws []*Flaw
	// Problem is the text of the flaw that left it without a whole list of URLs, if there is one.
	Problem string
}

// Entry is one URL that a file lists.
type Entry struct {
	URL       string
	IsSitemap bool // the file is an index
}

type parser struct {
	document Document
	visit    func(Entry)
}

// Parse calls visit for each entry, up to the document's Problem. It detects the
// format from the content. An error from r becomes the Problem.
func Parse(r io.Reader, visit func(Entry)) Document {
	p := &parser{visit: visit}
	problem := p.parse(r)
	if problem == nil && p.document.Entries == 0 {
		problem = newFlaw(NoEntries, "lists no URLs")
	}
	if problem != nil {
		p.document.Problem = problem.Text
		p.document.Flaws = append(p.document.Flaws, problem)
	}
	return p.document
}

func (p *parser) parse(r io.Reader) *Flaw {
	damaged := newFlaw(DamagedGzip, "is a damaged gzip file")
	content, err := unzip(r)
	if err != nil {
		return damaged
	}
	// One byte more than the limit is enough to show that a file is too large.
	const readLimit = maxBytes + 1
	watched := &files.Watched{Reader: content}
	limited := &io.LimitedReader{R: watched, N: readLimit}
	problem := p.parseContent(bufio.NewReader(limited))
	if problem == nil {
		_, _ = io.Copy(io.Discard, limited) // the size and the checksum cover what follows the XML too
	}
	p.document.Bytes = readLimit - int(limited.N)

	// These two come first, because content that is cut short also fails to parse.
	if watched.Err != nil {
		return damaged
	}
	if p.document.Bytes > maxBytes {
		return newFlaw(TooLarge, "is larger than the 50 MB that the protocol allows")
	}
	if content.hasTail {
		p.note(AfterGzip, "has other bytes after its gzip data")
	}
	return problem
}

func startsWith(content *bufio.Reader, prefixes ...string) bool {
	for _, prefix := range prefixes {
		start, _ := content.Peek(len(prefix)) // after an error it is too short to match
		if string(start) == prefix {
			return true
		}
	}
	return false
}

func (p *parser) parseContent(content *bufio.Reader) *Flaw {
	if encoding := wideEncoding(content); encoding != "" {
		return &Flaw{Kind: NotUTF8, Text: "is written in " + encoding + ", but sitemaps must be UTF-8"}
	}
	hadSpace, err := skipLeadingSpace(content)
	if err != nil {
		return newFlaw(Blank, "is empty")
	}
	if !startsWith(content, "<") {
		return p.parseText(content)
	}
	if hadSpace && startsWith(content, "<?xml ") {
		p.note(LeadingSpace, "has white space before its XML declaration")
	}
	return p.parseXML(content)
}

// skipLeadingSpace skips white space and byte order marks. It fails if nothing follows them.
func skipLeadingSpace(content *bufio.Reader) (hadSpace bool, err error) {
	for {
		r, _, err := content.ReadRune()
		if err != nil {
			return false, err
		}
		switch r {
		case ' ', '\t', '\r', '\n':
			hadSpace = true
		case '\uFEFF':
			// A byte order mark is allowed before an XML declaration.
		default:
			return hadSpace, content.UnreadRune()
		}
	}
}

func (p *parser) parseText(content io.Reader) *Flaw {
	lines := bufio.NewScanner(content)
	lines.Buffer(nil, origin.MaxURLLength)
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		if p.document.Entries == 0 && !hasWebScheme(line) {
			return notASitemap(line)
		}
		if !utf8.ValidString(line) {
			return newFlaw(NotUTF8, notUTF8)
		}
		if problem := p.addEntry(line); problem != nil {
			return problem
		}
	}
	if lines.Err() != nil {
		return newFlaw(NotASitemap, "is not a sitemap: it has a line that is too long for a URL")
	}
	return nil
}

func notASitemap(start string) *Flaw {
	isControl := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if !utf8.ValidString(start) || strings.ContainsFunc(start, isControl) {
		return newFlaw(NotASitemap, "is not a sitemap: it is neither UTF-8 text nor gzip")
	}
	return newFlaw(NotASitemap, "is not a sitemap: it starts with %s", start)
}

func (p *parser) addEntry(url string) *Flaw {
	switch {
	case !hasWebScheme(url):
		return newFlaw(RelativeURL, "lists %s, which is not a full URL", url)
	case len(url) > maxURLLength && utf8.RuneCountInString(url) > maxURLLength:
		return newFlaw(InvalidURL, "lists a URL longer than the 2,047 characters that the protocol allows: %s", url)
	case p.document.Entries == maxEntries:
		return newFlaw(TooLarge, "lists more than the 50,000 entries that the protocol allows")
	case strings.ContainsAny(url, " \t\r\n\"<>"):
		p.note(InvalidURL, "lists %s, which has white space, a quotation mark or an angle bracket in it", url)
	}
	p.document.Entries++
	p.visit(Entry{URL: url, IsSitemap: p.document.IsIndex})
	return nil
}

func hasWebScheme(url string) bool {
	scheme, _, found := strings.Cut(url, "://")
	return found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http"))
}
