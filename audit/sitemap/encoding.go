package sitemap

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const notUTF8 = "has bytes that are not UTF-8, the only encoding that sitemaps may use"

// wideEncoding returns "UTF-16" or "UTF-32" if the content starts like one of them, and otherwise "".
func wideEncoding(content *bufio.Reader) string {
	start, _ := content.Peek(4) // after an error it is too short to match
	if len(start) < 4 {
		return ""
	}
	// Without a byte order mark, the zero bytes of the first ASCII characters tell.
	isZero := func(i int) bool { return start[i] == 0 }
	switch {
	case startsWith(content, "\xFF\xFE\x00\x00", "\x00\x00\xFE\xFF", "<\x00\x00\x00", "\x00\x00\x00<"):
		return "UTF-32"
	case startsWith(content, "\xFF\xFE", "\xFE\xFF"):
		return "UTF-16"
	case isZero(0) != isZero(1) && isZero(0) == isZero(2) && isZero(1) == isZero(3):
		return "UTF-16"
	}
	return ""
}

// useEncoding is called if the XML declares another encoding than "UTF-8".
func (x *xmlParser) useEncoding(label string) {
	encoding, name := charset.Lookup(label)
	switch {
	case name == "utf-8":
	case encoding == nil || name == "replacement" || strings.HasPrefix(name, "utf-16"):
		// The declaration itself could be read as ASCII, so it is false.
		x.note(FalseEncoding, "declares the encoding %s, but is not written in it", label)
	case x.legacy == nil: // otherwise each further declaration would slow down the rest of the file
		x.scanner.Recode(func(content io.Reader) io.Reader {
			x.legacy = &legacyText{Reader: content, label: label}
			return encoding.NewDecoder().Reader(x.legacy)
		})
	}
}

// legacyText is content under the declaration of an old encoding, such as ISO-8859-1.
type legacyText struct {
	io.Reader
	label       string
	hasNonASCII bool
}

func (t *legacyText) Read(buffer []byte) (int, error) {
	n, err := t.Reader.Read(buffer)
	if slices.ContainsFunc(buffer[:n], func(b byte) bool { return b >= utf8.RuneSelf }) {
		t.hasNonASCII = true
	}
	return n, err
}

// noteLegacyEncoding waits for the end of the file, because ASCII reads the same in UTF-8.
func (x *xmlParser) noteLegacyEncoding() {
	switch {
	case x.legacy == nil:
	case x.legacy.hasNonASCII:
		x.note(NotUTF8, "declares the encoding %s and is not plain ASCII, but sitemaps must be UTF-8", x.legacy.label)
	default:
		x.note(NeedlessEncoding, "declares the encoding %s in place of UTF-8", x.legacy.label)
	}
}
