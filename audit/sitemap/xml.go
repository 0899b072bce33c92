package sitemap

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/sitemap/internal/xmlscan"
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

const webPage = "is a web page, not a sitemap"

// xmlParser tracks the position in an XML sitemap, an RSS feed or an Atom feed.
type xmlParser struct {
	*parser
	scanner *xmlscan.Scanner
	legacy  *legacyText

	// The root element sets these.
	namespace string
	entryPath []string
	isFeed    bool
	isAtom    bool

	path      []string // the open elements, from the root
	matched   int      // how many of them are the start of entryPath
	text      []byte   // collected since the last start tag
	locations int      // the loc tags of the open entry
}

func (p *parser) parseXML(content io.Reader) *Flaw {
	x := &xmlParser{parser: p}
	defer x.noteLegacyEncoding()
	x.scanner = xmlscan.New(content, x.useEncoding)

	problem := x.readProlog()
	for problem == nil && len(x.path) > 0 {
		problem = x.readToken()
	}
	if problem != nil {
		return problem
	}
	return x.readEpilog()
}

func explainXMLError(err error) *Flaw {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return newFlaw(Malformed, "is malformed XML: it has no root element")
	case !isSyntax:
		return newFlaw(Malformed, "is malformed XML: it declares a version that cannot be read")
	case syntax.Msg == "invalid UTF-8":
		return &Flaw{Kind: NotUTF8, Text: fmt.Sprintf("%s, at line %d", notUTF8, syntax.Line)}
	}
	reason := words.Clip(strings.ToValidUTF8(syntax.Msg, "?"), 120)
	return &Flaw{Kind: Malformed, Text: fmt.Sprintf("is malformed XML at line %d: %s", syntax.Line, reason)}
}

// readProlog reads up to the root's start tag. The scanner lets more pass there than XML does.
func (x *xmlParser) readProlog() *Flaw {
	for position := 0; ; position++ {
		kind, err := x.scanner.Next()
		if err != nil {
			return explainXMLError(err)
		}
		switch kind {
		case xmlscan.StartTag:
			return x.startRoot(x.scanner.Element)
		case xmlscan.Directive:
			if bytes.HasPrefix(bytes.ToLower(x.scanner.Text), []byte("doctype html")) {
				return newFlaw(WebPage, webPage)
			}
		case xmlscan.Instruction:
			if string(x.scanner.Text) == "xml" && position > 0 {
				x.note(Malformed, "is malformed XML: its XML declaration is not at the start")
			}
		case xmlscan.Text:
			if text := bytes.TrimSpace(x.scanner.Text); len(text) > 0 {
				x.note(Malformed, "is malformed XML: it has the text %s before its root element", string(text))
			}
		}
	}
}

// readEpilog reads what follows the root's end tag. Comments and white space may.
func (x *xmlParser) readEpilog() *Flaw {
	for {
		kind, err := x.scanner.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		isElement := err == nil && kind == xmlscan.StartTag
		name := x.scanner.Element.Name.Local
		if isElement && slices.Contains(x.entryPath[:2], name) {
			// Search engines never see the URLs in it.
			return newFlaw(Malformed, "is malformed XML: the tag %s comes after the end of its root element", name)
		}
		if err != nil || isElement || kind == xmlscan.Text && len(bytes.TrimSpace(x.scanner.Text)) > 0 {
			x.note(AfterXML, "has other bytes after the end of its XML")
		}
		if err != nil || isElement {
			return nil
		}
	}
}

func (x *xmlParser) readToken() *Flaw {
	kind, err := x.scanner.Next()
	if err != nil {
		return explainXMLError(err)
	}
	switch kind {
	case xmlscan.StartTag:
		return x.startElement(x.scanner.Element)
	case xmlscan.EndTag:
		return x.endElement()
	case xmlscan.Text:
		if len(x.path) == len(x.entryPath) {
			x.text = append(x.text, x.scanner.Text...)
		} else if len(x.path) < len(x.entryPath) && !x.isFeed {
			x.checkLooseText(x.scanner.Text)
		}
	}
	return nil
}

func (x *xmlParser) startRoot(root xml.StartElement) *Flaw {
	name := root.Name.Local
	if strings.EqualFold(name, "html") {
		return newFlaw(WebPage, webPage)
	}
	entryPath, known := entryPaths[name]
	if !known {
		return newFlaw(NotASitemap, "is not a sitemap: its root element is %s", name)
	}
	x.namespace = root.Name.Space
	x.entryPath = entryPath
	x.isAtom = name == "feed"
	x.isFeed = x.isAtom || name == "rss"
	x.document.IsIndex = name == "sitemapindex"
	x.push(name)
	x.checkPrefixes(root)
	if !x.isFeed {
		x.checkRoot(root)
	}
	return nil
}

func (x *xmlParser) startElement(element xml.StartElement) *Flaw {
	x.checkPrefixes(element)
	if !x.isFeed {
		x.checkPlace(element.Name)
	}
	name := element.Name.Local
	if element.Name.Space != x.namespace {
		name = "" // an extension such as image:loc must not match the entry path
	}
	x.push(name)
	if len(x.path) > maxDepth {
		return &Flaw{Kind: TooDeep, Text: fmt.Sprintf("has elements that nest more than %d deep", maxDepth)}
	}
	x.text = x.text[:0]
	if x.isAtom && x.inLocation() {
		x.text = append(x.text, atomLink(element)...)
	}
	return nil
}

func (x *xmlParser) endElement() *Flaw {
	isLocation := x.inLocation()
	isEntry := x.inEntry()
	name := x.pop()
	text := bytes.TrimSpace(x.text)
	switch {
	case isLocation && len(text) > 0:
		x.locations++
		return x.addEntry(string(text))
	case x.isFeed:
	case isEntry:
		x.checkLocations(name)
	case x.inEntry():
		x.checkField(name, string(text))
	}
	return nil
}

func (x *xmlParser) push(name string) {
	depth := len(x.path)
	if x.matched == depth && depth < len(x.entryPath) && name == x.entryPath[depth] {
		x.matched++
	}
	x.path = append(x.path, name)
}

func (x *xmlParser) pop() (name string) {
	depth := len(x.path) - 1
	name = x.path[depth]
	x.path = x.path[:depth]
	x.matched = min(x.matched, depth)
	return name
}

// inEntry reports whether the innermost open element is an entry, such as url.
func (x *xmlParser) inEntry() bool {
	return x.matched == len(x.path) && x.matched == len(x.entryPath)-1
}

// inLocation reports whether the innermost open element holds an entry's URL.
func (x *xmlParser) inLocation() bool {
	return x.matched == len(x.path) && x.matched == len(x.entryPath)
}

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
