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

// entryPaths gives, for each root element, the path to the element that contains a URL.
var entryPaths = map[string][]string{
	"urlset":       {"urlset", "url", "loc"},
	"sitemapindex": {"sitemapindex", "sitemap", "loc"},
	"rss":          {"rss", "channel", "item", "link"},
	"feed":         {"feed", "entry", "link"},
}

const maxDepth = 64

// xmlParser tracks the position in an XML sitemap, an RSS feed or an Atom feed.
type xmlParser struct {
	*parser

	// The root element sets these.
	namespace string
	entryPath []string
	isAtom    bool

	path []string // the open elements, from the root
	text []byte   // collected since the last start tag
}

func (p *parser) parseXML(content io.Reader) error {
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	x := &xmlParser{parser: p}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return explainXMLError(err)
		}
		if err := x.readToken(token); err != nil {
			return err
		}
	}
}

func explainXMLError(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return fmt.Errorf("is malformed XML at line %d: %s", syntax.Line, words.Clip(syntax.Msg, 120))
	}
	return errors.New("is malformed XML: it declares an encoding or version that cannot be read")
}

func (x *xmlParser) readToken(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		return x.startElement(token)
	case xml.EndElement:
		return x.endElement()
	case xml.CharData:
		if len(x.path) == len(x.entryPath) {
			x.text = append(x.text, token...)
		}
	}
	return nil
}

func (x *xmlParser) startRoot(root xml.Name) error {
	if strings.EqualFold(root.Local, "html") {
		return errors.New("is a web page, not a sitemap")
	}
	entryPath, known := entryPaths[root.Local]
	if !known {
		return fmt.Errorf("is not a sitemap: its root element is %s", words.Quote(root.Local))
	}
	x.namespace = root.Space
	x.entryPath = entryPath
	x.isAtom = root.Local == "feed"
	x.document.IsIndex = root.Local == "sitemapindex"
	return nil
}

func (x *xmlParser) startElement(element xml.StartElement) error {
	if len(x.path) == 0 {
		if err := x.startRoot(element.Name); err != nil {
			return err
		}
	}
	name := element.Name.Local
	if element.Name.Space != x.namespace {
		name = "" // an extension such as image:loc must not match the entry path
	}
	x.path = append(x.path, name)
	if len(x.path) > maxDepth {
		return fmt.Errorf("is not a sitemap: its elements nest more than %d deep", maxDepth)
	}
	x.text = x.text[:0]
	if x.isAtom && x.inEntry() {
		x.text = append(x.text, atomLink(element)...)
	}
	return nil
}

func (x *xmlParser) endElement() error {
	isEntry := x.inEntry()
	isOtherAtomLink := x.isAtom && len(x.text) == 0
	x.path = x.path[:len(x.path)-1]
	if !isEntry || isOtherAtomLink {
		return nil
	}
	return x.addEntry(strings.TrimSpace(string(x.text)))
}

func (x *xmlParser) inEntry() bool { return slices.Equal(x.path, x.entryPath) }

// atomLink returns the address of a link to the entry's own page, or "" for any other link.
func atomLink(link xml.StartElement) string {
	href := ""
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
