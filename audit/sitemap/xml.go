package sitemap

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// entryPaths says, for each root element, which element holds a URL.
var entryPaths = map[string][]string{
	"urlset":       {"urlset", "url", "loc"},
	"sitemapindex": {"sitemapindex", "sitemap", "loc"},
	"rss":          {"rss", "channel", "item", "link"},
	"feed":         {"feed", "entry", "link"},
}

const maxDepth = 64

func (p *parser) parseXML(content io.Reader) error {
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	var (
		open, entryPath []string
		namespace       string
		text            []byte
	)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return fmt.Errorf("is malformed XML at line %d: %s", syntax.Line, words.Clip(syntax.Msg, 120))
		} else if err != nil {
			return errors.New("is malformed XML: it declares an encoding or version that cannot be read")
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			if len(open) == 0 {
				if entryPath = entryPaths[name]; strings.EqualFold(name, "html") {
					return errors.New("is a web page, not a sitemap")
				} else if entryPath == nil {
					return fmt.Errorf("is not a sitemap: its root element is %s", words.Quote(name))
				}
				namespace, p.IsIndex = token.Name.Space, name == "sitemapindex"
			}
			if token.Name.Space != namespace {
				name = "" // an extension, such as image:loc
			}
			if open, text = append(open, name), text[:0]; len(open) > maxDepth {
				return fmt.Errorf("is not a sitemap: its elements nest more than %d deep", maxDepth)
			}
			if open[0] == "feed" && slices.Equal(open, entryPath) {
				text = append(text, atomLink(token)...)
			}
		case xml.CharData:
			if len(open) == len(entryPath) {
				text = append(text, token...)
			}
		case xml.EndElement:
			if slices.Equal(open, entryPath) && (open[0] != "feed" || len(text) > 0) {
				if err := p.entry(strings.TrimSpace(string(text))); err != nil {
					return err
				}
			}
			open = open[:len(open)-1]
		}
	}
}

// atomLink returns the address of a link to the entry's own page, or "".
func atomLink(link xml.StartElement) (href string) {
	for _, attribute := range link.Attr {
		if attribute.Name.Local == "rel" && attribute.Value != "alternate" {
			return ""
		}
		if attribute.Name.Local == "href" {
			href = attribute.Value
		}
	}
	return href
}
