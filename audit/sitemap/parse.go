// Package sitemap reads sitemaps in every form that the protocol allows, as a
// stream, and checks a site's sitemaps within a budget.
package sitemap

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The protocol's limits for one file.
const (
	maxEntries   = 50_000
	maxBytes     = 52_428_800
	maxURLLength = 2047
)

// Document is what reading one file found.
type Document struct {
	IsIndex bool // its entries are sitemaps, not pages
	Entries int
	Bytes   int    // uncompressed
	Problem string // why it is no valid sitemap, to follow its name
	Remark  string // a flaw that search engines may forgive, in the same form
}

type parser struct {
	Document
	visit func(url string)
}

// Parse calls visit for each entry, up to the first problem. The format is told
// from the content. A failure of r reads as a problem in the document.
func Parse(r io.Reader, visit func(url string)) Document {
	p := &parser{visit: visit}
	if err := p.parse(r); err != nil {
		p.Problem = err.Error()
	} else if p.Entries == 0 {
		p.Problem = "lists no URLs"
	}
	return p.Document
}

func (p *parser) parse(r io.Reader) error {
	content := bufio.NewReader(r)
	if magic, _ := content.Peek(2); bytes.Equal(magic, []byte{0x1F, 0x8B}) {
		unzipped, err := gzip.NewReader(content)
		if err != nil {
			return errDamaged
		}
		content = bufio.NewReader(unzipped)
	}
	unpacked := &files.Watched{Reader: content}
	limited := &io.LimitedReader{R: unpacked, N: maxBytes + 1}
	err := p.parseContent(bufio.NewReader(limited))
	switch p.Bytes = maxBytes + 1 - int(limited.N); {
	case unpacked.Err != nil:
		return errDamaged
	case p.Bytes > maxBytes:
		return errors.New("is larger than the 50 MB that the protocol allows")
	}
	return err
}

var errDamaged = errors.New("is a damaged gzip file")

func (p *parser) parseContent(content *bufio.Reader) error {
	for blank := false; ; {
		switch r, _, err := content.ReadRune(); {
		case err != nil:
			return errors.New("is empty")
		case strings.ContainsRune(" \t\r\n", r):
			blank = true
		case r != '\uFEFF':
			_ = content.UnreadRune() // cannot fail after a read
			if r != '<' {
				return p.parseText(content)
			}
			if opening, _ := content.Peek(len("<?xml ")); blank && string(opening) == "<?xml " {
				p.Remark = "has white space before its XML declaration, which strict parsers reject"
			}
			return p.parseXML(content)
		}
	}
}

func (p *parser) parseText(content io.Reader) error {
	lines := bufio.NewScanner(content)
	lines.Buffer(nil, origin.MaxURLLength)
	for lines.Scan() {
		if line := strings.TrimSpace(lines.Text()); line != "" {
			if p.Entries == 0 && lint.AbsoluteURL(line) == nil {
				return fmt.Errorf("is not a sitemap: it starts with %s", words.Quote(line))
			}
			if err := p.entry(line); err != nil {
				return err
			}
		}
	}
	if lines.Err() != nil {
		return errors.New("is not a sitemap: it has a line that is too long for a URL")
	}
	return nil
}

func (p *parser) entry(url string) error {
	switch scheme, _, _ := strings.Cut(url, "://"); {
	case !strings.EqualFold(scheme, "https") && !strings.EqualFold(scheme, "http") || scheme == url:
		return fmt.Errorf("lists %s, which is not a full URL", words.Quote(url))
	case len(url) > maxURLLength:
		return fmt.Errorf("lists a URL longer than the 2,047 characters that the protocol allows: %s", words.Quote(url))
	case p.Entries == maxEntries:
		return errors.New("lists more than the 50,000 entries that the protocol allows")
	}
	p.Entries++
	p.visit(url)
	return nil
}
