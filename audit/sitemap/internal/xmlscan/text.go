package xmlscan

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	cdataStart = "<![CDATA["
	cdataEnd   = "]]>"
)

// These mark the ASCII bytes that stand for themselves in each place.
var (
	literalInText      = literalExcept("&<]")
	literalInAttribute = literalExcept("&<")
	literalInCDATA     = literalExcept("")
)

func literalExcept(special string) *byteTable {
	return byteSet(func(b byte) bool {
		return b < utf8.RuneSelf && isCharacter(rune(b)) && b != '\r' && strings.IndexByte(special, b) < 0
	})
}

// isCharacter follows https://www.w3.org/TR/xml/#charsets.
func isCharacter(r rune) bool {
	return r == '\t' || r == '\n' || r == '\r' ||
		0x20 <= r && r <= 0xD7FF || 0xE000 <= r && r <= 0xFFFD || 0x10000 <= r && r <= unicode.MaxRune
}

func (s *Scanner) readText(data []byte) error {
	if end := bytes.IndexByte(data, '<'); end >= 0 {
		data = data[:end]
	}
	text, ok := s.decode(data, literalInText)
	if !ok {
		return s.explainToken()
	}
	s.Text = text
	s.input.skip(len(data))
	return nil
}

func (s *Scanner) readCDATA() error {
	section, isClosed := s.input.before(cdataEnd)
	text, ok := s.decode(section[len(cdataStart):], literalInCDATA)
	if !isClosed || !ok {
		return s.explainToken()
	}
	s.Text = text
	s.input.skip(len(section) + len(cdataEnd))
	return nil
}

// decode checks each character, and replaces references and carriage returns. Most text needs no copy.
func (s *Scanner) decode(data []byte, literal *byteTable) (text []byte, ok bool) {
	length := literal.span(data)
	if length == len(data) {
		return data, true
	}
	text = s.decoded[:0]
	for length < len(data) {
		text = append(text, data[:length]...)
		var r rune
		r, data, ok = cutCharacter(data[length:])
		if !ok || !isCharacter(r) {
			return nil, false
		}
		text = utf8.AppendRune(text, r)
		length = literal.span(data)
	}
	text = append(text, data...)
	s.decoded = text
	return text, true
}

// cutCharacter reads a character whose first byte is not literal in its place.
func cutCharacter(data []byte) (r rune, rest []byte, ok bool) {
	switch data[0] {
	case '<':
		return 0, nil, false
	case ']':
		return ']', data[1:], !bytes.HasPrefix(data, []byte(cdataEnd))
	case '\r':
		return '\n', bytes.TrimPrefix(data[1:], []byte("\n")), true
	case '&':
		name, rest, isClosed := bytes.Cut(data[1:], []byte(";"))
		r, isKnown := referenceTo(name)
		return r, rest, isClosed && isKnown
	}
	r, size := utf8.DecodeRune(data)
	return r, data[size:], r != utf8.RuneError || size > 1
}

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "apos": '\'', "quot": '"'}

// referenceTo returns the character for what stands between "&" and ";".
func referenceTo(name []byte) (r rune, ok bool) {
	digits, isNumber := bytes.CutPrefix(name, []byte("#"))
	if !isNumber {
		r, ok = entities[string(name)]
		return r, ok
	}
	digits, isHex := bytes.CutPrefix(digits, []byte("x"))
	base := 10
	if isHex {
		base = 16
	}
	number, err := strconv.ParseUint(string(digits), base, 32)
	if err != nil || number > unicode.MaxRune {
		return 0, false
	}
	if !utf8.ValidRune(rune(number)) {
		return utf8.RuneError, true // encoding/xml lets a surrogate pass
	}
	return rune(number), true
}
