package xmlscan

import (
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

// cut reads the name at the start of data.
func (c nameCache) cut(data []byte) (name xml.Name, rest []byte, ok bool) {
	length := inName.span(data)
	name, ok = c[string(data[:length])]
	if !ok {
		name, ok = c.add(string(data[:length]))
	}
	return name, data[length:], ok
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
