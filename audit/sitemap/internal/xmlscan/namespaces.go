package xmlscan

import "encoding/xml"

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// namespaces holds the declarations of the open elements.
type namespaces struct {
	byPrefix map[string]string // the default namespace has the prefix ""
	replaced []binding         // what held before each declaration
}

type binding struct {
	prefix    string
	namespace string
	isBound   bool
}

func (n *namespaces) count() int { return len(n.replaced) }

// declare takes in the xmlns attributes of an element.
func (n *namespaces) declare(attributes []xml.Attr) {
	for _, attribute := range attributes {
		switch {
		case attribute.Name.Space == "xmlns":
			n.bind(attribute.Name.Local, attribute.Value)
		case attribute.Name == xml.Name{Local: "xmlns"}:
			n.bind("", attribute.Value)
		}
	}
}

func (n *namespaces) bind(prefix, namespace string) {
	earlier, isBound := n.byPrefix[prefix]
	n.replaced = append(n.replaced, binding{prefix: prefix, namespace: earlier, isBound: isBound})
	n.byPrefix[prefix] = namespace
}

// keep undoes all but the first count declarations.
func (n *namespaces) keep(count int) {
	for i := len(n.replaced) - 1; i >= count; i-- {
		earlier := n.replaced[i]
		if earlier.isBound {
			n.byPrefix[earlier.prefix] = earlier.namespace
		} else {
			delete(n.byPrefix, earlier.prefix)
		}
	}
	n.replaced = n.replaced[:count]
}

// resolve replaces the prefixes in a start tag. The default namespace does not apply to attributes.
func (n *namespaces) resolve(element *xml.StartElement) {
	if element.Name != (xml.Name{Local: "xmlns"}) {
		element.Name.Space = n.namespaceOf(element.Name.Space)
	}
	for i := range element.Attr {
		name := &element.Attr[i].Name
		if name.Space != "" {
			name.Space = n.namespaceOf(name.Space)
		}
	}
}

// namespaceOf returns the prefix itself if nothing declares it.
func (n *namespaces) namespaceOf(prefix string) string {
	if prefix == "xml" {
		return xmlNamespace
	}
	namespace, isBound := n.byPrefix[prefix]
	if !isBound || prefix == "xmlns" {
		return prefix
	}
	return namespace
}
