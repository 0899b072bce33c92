package markup

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Attribute has its name in lower case, and its value without entities and outer white space.
type Attribute struct{ Name, Value string }

// Attributes are those of one tag.
type Attributes []Attribute

// Get returns "" if there is no such attribute.
func (all Attributes) Get(name string) string {
	for _, a := range all {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// Has reports whether there is such an attribute, even an empty one.
func (all Attributes) Has(name string) bool {
	return slices.ContainsFunc(all, func(a Attribute) bool { return a.Name == name })
}

// Decoder reads the attributes of tags. The zero value is ready to use.
type Decoder struct {
	input     bytes.Reader
	tokenizer *html.Tokenizer
}

// Attributes takes the Raw of a start tag.
func (d *Decoder) Attributes(tag []byte) Attributes {
	// One tokenizer serves all tags. It stops at the end of each, and so never sees the end of its input.
	if d.tokenizer == nil {
		d.tokenizer = html.NewTokenizer(&d.input)
	}
	d.input.Reset(tag)
	d.tokenizer.NextIsNotRawText()
	d.tokenizer.Next()

	var all Attributes
	for _, hasMore := d.tokenizer.TagName(); hasMore; {
		var name, value []byte
		name, value, hasMore = d.tokenizer.TagAttr()
		text := strings.ToValidUTF8(string(bytes.TrimSpace(value)), "\uFFFD")
		all = append(all, Attribute{Name: atom.String(name), Value: text})
	}
	return all
}
