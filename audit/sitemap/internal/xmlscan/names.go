package xmlscan

import (
	"bytes"
	"encoding/xml"
	"strings"
	"unicode/utf8"
)

// maxCachedNames is far more than a real file has.
const maxCachedNames = 256

// nameCache holds valid names, each split into its prefix and its local part.
type nameCache map[string]xml.Name

// inName marks the bytes that do not end a name. The name may still be invalid.
var inName = byteSet(func(b byte) bool {
	isLetter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
	return isLetter || b >= utf8.RuneSelf || strings.IndexByte("0123456789_:.-", b) >= 0
})

// cutName splits data after what may be a name.
func cutName(data []byte) (text, rest []byte) {
	length := inName.span(data)
	return data[:length], data[length:]
}

// parse reports false if the text is not a valid name.
func (c nameCache) parse(text []byte) (name xml.Name, ok bool) {
	name, ok = c[string(text)]
	if ok {
		return name, true
	}
	return c.add(string(text))
}

// spells reports whether the text is this name, which still has its prefix.
func spells(text []byte, name xml.Name) bool {
	if name.Space == "" {
		return string(text) == name.Local
	}
	prefix, local, _ := bytes.Cut(text, []byte(":"))
	return string(prefix) == name.Space && string(local) == name.Local
}

// add asks encoding/xml about a name, because that does not export its tables of allowed letters.
func (c nameCache) add(text string) (name xml.Name, ok bool) {
	token, _ := xml.NewDecoder(strings.NewReader("<" + text + ">")).RawToken() // after an error it is nil
	element, ok := token.(xml.StartElement)
	if ok && len(c) < maxCachedNames {
		c[text] = element.Name
	}
	return element.Name, ok
}
