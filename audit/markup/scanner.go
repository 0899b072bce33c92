// Package markup splits HTML into tags and text, as the tokenizer of golang.org/x/net/html does.
//
// That tokenizer decodes every attribute of every tag, which would be most of the work of an audit.
// This package only finds where each token ends, and asks it for the attributes of the few tags
// that a caller wants. A fuzz test keeps the two in agreement.
package markup

import (
	"io"
	"slices"
	"sync"

	"golang.org/x/net/html/atom"
)

// Kind is a kind of token.
type Kind uint8

// The kinds of token.
const (
	Text Kind = iota
	StartTag
	EndTag
	Other // a comment, a doctype, or a tag that is cut short
)

// Scanner reads one token at a time. Its memory grows only with the longest token.
type Scanner struct {
	Kind Kind

	source io.Reader
	buffer []byte
	// The token runs from start to end. These are not slices, because the
	// garbage collector makes storing a pointer cost as much as a short token.
	start, end, filled int
	isAtEnd            bool

	name atom.Atom // of a start tag
	// rawTextOf is the element whose content comes next, if that content is not markup.
	rawTextOf atom.Atom
}

const bufferSize = 16 << 10

var scanners = sync.Pool{New: func() any { return &Scanner{buffer: make([]byte, bufferSize)} }}

// NewScanner returns a scanner for UTF-8 text. An error of the source ends the text, and is for the caller to notice.
func NewScanner(source io.Reader) *Scanner {
	s := scanners.Get().(*Scanner)
	*s = Scanner{source: source, buffer: s.buffer}
	return s
}

// Close lets another scanner use this one's memory.
func (s *Scanner) Close() {
	if len(s.buffer) == bufferSize {
		s.source = nil
		scanners.Put(s)
	}
}

// Next reads a token, and reports whether there was one.
func (s *Scanner) Next() bool {
	kind, length := s.measure()
	for length == incomplete && !s.isAtEnd {
		s.fill()
		kind, length = s.measure()
	}
	if length == incomplete {
		length = s.filled - s.end
		if kind != Text {
			kind = Other
		}
	}
	s.Kind = kind
	s.start = s.end
	s.end += length
	s.name = 0
	s.rawTextOf = 0
	if kind == StartTag {
		s.name = nameAt(s.Raw()[len("<"):])
		if hasRawText(s.name) {
			s.rawTextOf = s.name
		}
	}
	return length > 0
}

// Raw returns the token as it is written. It is valid until the next call of Next.
func (s *Scanner) Raw() []byte { return s.buffer[s.start:s.end] }

func (s *Scanner) measure() (kind Kind, length int) {
	unread := s.buffer[s.end:s.filled]
	if s.rawTextOf != 0 {
		if length := rawTextLength(unread, s.rawTextOf); length != 0 {
			return Text, length
		}
	}
	return measureToken(unread)
}

// fill always reads a whole buffer, and doubles it for a long token. Measuring a token again then stays linear.
func (s *Scanner) fill() {
	unread := s.buffer[s.end:s.filled]
	if len(unread) > len(s.buffer)/2 {
		s.buffer = make([]byte, 2*len(s.buffer))
	}
	kept := copy(s.buffer, unread)
	added, err := io.ReadFull(s.source, s.buffer[kept:])
	s.end = 0
	s.filled = kept + added
	s.isAtEnd = err != nil
}

// Name returns the name of a start or end tag. It is zero for an unknown name.
func (s *Scanner) Name() atom.Atom {
	if s.Kind == EndTag {
		return nameAt(s.Raw()[len("</"):])
	}
	return s.name
}

// ReadContentAsMarkup is for a start tag such as noscript, whose content is otherwise one text.
func (s *Scanner) ReadContentAsMarkup() { s.rawTextOf = 0 }

var rawTextElements = []atom.Atom{
	atom.Script, atom.Style, atom.Title, atom.Noscript, atom.Textarea,
	atom.Iframe, atom.Noembed, atom.Noframes, atom.Xmp, atom.Plaintext,
}

func hasRawText(name atom.Atom) bool { return slices.Contains(rawTextElements, name) }

func nameAt(text []byte) atom.Atom {
	const longestName = 16
	var name [longestName]byte
	length := 0
	for ; length < longestName && !endsName[text[length]]; length++ {
		name[length] = toLower(text[length])
	}
	return atom.Lookup(name[:length])
}
