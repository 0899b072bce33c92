// Package sitemap reads sitemaps in every form that the protocol allows, as a
// stream, and checks a site's sitemaps within a budget.
package sitemap

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The protocol's limits for one file.
const (
	maxEntries   = 50_000
	maxBytes     = 52_428_800
	maxURLLength = 2047
)

// The bytes that these formats start with.
const (
	gzipMagic      = "\x1F\x8B"
	xmlDeclaration = "<?xml "
)

var errDamagedGzip = errors.New("is a damaged gzip file")

// Document is the result of reading one file. Problem and Remark are worded to
// follow the file's name in a sentence.
type Document struct {
	IsIndex bool // its entries are sitemaps, not pages
	Entries int
	Bytes   int    // uncompressed
	Problem string // why it is not a valid sitemap
	Remark  string // a fault that search engines may accept
}

type parser struct {
	document Document
	visit    func(url string)
}

// Parse calls visit for each entry, up to the first problem. It detects the
// format from the content. An error from r becomes the document's Problem.
func Parse(r io.Reader, visit func(url string)) Document {
	p := &parser{visit: visit}
	err := p.parse(r)
	if err != nil {
		p.document.Problem = err.Error()
	} else if p.document.Entries == 0 {
		p.document.Problem = "lists no URLs"
	}
	return p.document
}

func (p *parser) parse(r io.Reader) error {
	content, err := decompress(r)
	if err != nil {
		return errDamagedGzip
	}
	// One byte more than the limit is enough to show that a file is too large.
	const readLimit = maxBytes + 1
	watched := &files.Watched{Reader: content}
	limited := &io.LimitedReader{R: watched, N: readLimit}
	parseErr := p.parseContent(bufio.NewReader(limited))
	p.document.Bytes = readLimit - int(limited.N)

	// These two come first, because content that is cut short also fails to parse.
	if watched.Err != nil {
		return errDamagedGzip
	}
	if p.document.Bytes > maxBytes {
		return errors.New("is larger than the 50 MB that the protocol allows")
	}
	return parseErr
}

// decompress unpacks a gzip stream, and returns any other stream as it is.
func decompress(r io.Reader) (io.Reader, error) {
	content := bufio.NewReader(r)
	if !startsWith(content, gzipMagic) {
		return content, nil
	}
	unzipped, err := gzip.NewReader(content)
	if err != nil {
		return nil, err
	}
	return bufio.NewReader(unzipped), nil
}

func startsWith(content *bufio.Reader, prefix string) bool {
	start, _ := content.Peek(len(prefix)) // after an error it is too short to match
	return string(start) == prefix
}

func (p *parser) parseContent(content *bufio.Reader) error {
	hadSpace, err := skipLeadingSpace(content)
	if err != nil {
		return errors.New("is empty")
	}
	if !startsWith(content, "<") {
		return p.parseText(content)
	}
	hasDeclaration := startsWith(content, xmlDeclaration)
	if hadSpace && hasDeclaration {
		p.document.Remark = "has white space before its XML declaration, which strict parsers reject"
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

func (p *parser) parseText(content io.Reader) error {
	lines := bufio.NewScanner(content)
	lines.Buffer(nil, origin.MaxURLLength)
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		if p.document.Entries == 0 && origin.AbsoluteURL(line) == nil {
			return fmt.Errorf("is not a sitemap: it starts with %s", words.Quote(line))
		}
		if err := p.addEntry(line); err != nil {
			return err
		}
	}
	if lines.Err() != nil {
		return errors.New("is not a sitemap: it has a line that is too long for a URL")
	}
	return nil
}

func (p *parser) addEntry(url string) error {
	if !hasWebScheme(url) {
		return fmt.Errorf("lists %s, which is not a full URL", words.Quote(url))
	}
	if len(url) > maxURLLength {
		return fmt.Errorf("lists a URL longer than the 2,047 characters that the protocol allows: %s", words.Quote(url))
	}
	if p.document.Entries == maxEntries {
		return errors.New("lists more than the 50,000 entries that the protocol allows")
	}
	p.document.Entries++
	p.visit(url)
	return nil
}

func hasWebScheme(url string) bool {
	scheme, _, found := strings.Cut(url, "://")
	return found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http"))
}
