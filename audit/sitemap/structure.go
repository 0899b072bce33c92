package sitemap

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
)

// Namespace is the one that a sitemap and an index must have, letter for letter.
const Namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"

const newsNamespace = "http://www.google.com/schemas/sitemap-news/0.9"

func (x *xmlParser) checkRoot(root xml.StartElement) {
	x.document.IsNews = slices.ContainsFunc(root.Attr, func(a xml.Attr) bool { return a.Value == newsNamespace })
	switch root.Name.Space {
	case Namespace:
	case "":
		x.note(WrongNamespace, "declares no namespace")
	default:
		x.note(WrongNamespace, "has the wrong namespace %s", root.Name.Space)
	}
}

func (x *xmlParser) checkPrefixes(element xml.StartElement) {
	x.checkPrefix(element.Name.Space)
	for _, attribute := range element.Attr {
		x.checkPrefix(attribute.Name.Space)
	}
}

// checkPrefix relies on the scanner, which gives the prefix itself where it knows no namespace.
func (x *xmlParser) checkPrefix(space string) {
	if space != x.namespace && space != "" && space != "xmlns" && !strings.ContainsAny(space, ":/") {
		x.note(UndeclaredPrefix, "uses the prefix %s, but declares no namespace for it", space)
	}
}

// checkPlace looks at a tag that is about to open. Extensions may have any tags.
func (x *xmlParser) checkPlace(name xml.Name) {
	depth := len(x.path)
	isInExtension := slices.Contains(x.path, "")
	isExpected := depth < len(x.entryPath) && name.Local == x.entryPath[depth]
	switch {
	case isInExtension:
	case name.Space != x.namespace:
		if isExpected && (depth == 1 || name.Space == "") {
			x.note(WrongNamespace, "has the tag %s in another namespace than its root element", name.Local)
		}
	case isExpected:
	case x.inEntry() && slices.Contains(optionalFields, name.Local):
	case slices.Contains([]string{"url", "sitemap", "loc", "urlset", "sitemapindex"}, strings.ToLower(name.Local)):
		x.note(MisplacedTag, "has the tag %s inside %s, where it does not belong", name.Local, x.path[depth-1])
	default:
		x.note(UnknownTag, "has the tag %s inside %s, which the protocol does not allow", name.Local, x.path[depth-1])
	}
}

// checkLooseText looks at text between the tags, where a URL would be lost.
func (x *xmlParser) checkLooseText(text []byte) {
	text = bytes.TrimSpace(text)
	if len(text) > 0 && x.path[len(x.path)-1] != "" && hasWebScheme(string(text)) {
		x.note(NoLocation, "has the URL %s outside a <loc>", string(text))
	}
}

// checkLocations looks at an entry that has just closed.
func (x *xmlParser) checkLocations(entry string) {
	switch {
	case x.locations == 0:
		x.note(NoLocation, "has a <"+entry+"> with no <loc>, or with an empty one")
	case x.locations > 1:
		x.note(MisplacedTag, "has a <"+entry+"> with more than one <loc>")
	}
	x.locations = 0
}
