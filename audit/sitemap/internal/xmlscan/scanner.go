// Package xmlscan reads XML as a stream of tokens. It accepts and refuses the same documents as
// [xml.Decoder.Token], with the same errors, in a fraction of the time.
//
// It reads only tags and text itself, because they make up nearly all of a large file. The rest is left
// to encoding/xml: comments, declarations, the rules for names, and the wording of a token's fault.
package xmlscan

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
)

// Kind is a kind of token.
type Kind int

// The kinds of token.
const (
	StartTag Kind = iota + 1
	EndTag        // an empty element gives one too
	Text          // each CDATA section is a token of its own
	Comment
	Instruction // such as <?xml version="1.0"?>
	Directive   // such as <!DOCTYPE html>
)

// Scanner reads one document. Its fields describe the last token, and the next one reuses their memory.
type Scanner struct {
	// Element is set for a StartTag. Its names have their namespace, or else their undeclared prefix.
	Element xml.StartElement
	// Text is the decoded content of a Text or a Directive, or the target of an Instruction.
	Text []byte

	input      window
	onEncoding func(label string)
	names      nameCache
	namespaces namespaces
	open       []openElement
	isInEmpty  bool   // the last token was a tag such as <a/>
	decoded    []byte // holds text that differs from its source
}

// New returns a scanner of UTF-8. It calls onEncoding after a declaration of any other encoding.
func New(r io.Reader, onEncoding func(label string)) *Scanner {
	return &Scanner{
		input:      window{source: r},
		onEncoding: onEncoding,
		names:      nameCache{},
		namespaces: namespaces{byPrefix: map[string]string{}},
	}
}

// Recode makes the scanner read all that it has not yet scanned through a converter to UTF-8.
func (s *Scanner) Recode(convert func(io.Reader) io.Reader) {
	s.input.wrap(convert)
}

// Next reads a token. It returns io.EOF if the input ends outside all elements,
// and a [*xml.SyntaxError] for malformed XML. It must not be called after an error.
func (s *Scanner) Next() (Kind, error) {
	if s.isInEmpty {
		s.isInEmpty = false
		s.closeElement()
		return EndTag, nil
	}
	data := s.input.throughNextTag()
	switch {
	case len(data) == 0:
		return 0, s.explainEnd()
	case data[0] != '<':
		return Text, s.readText(data)
	case len(data) == 1:
		return 0, s.explainToken()
	case data[1] == '/':
		return EndTag, s.readEndTag(data)
	case data[1] != '!' && data[1] != '?':
		return StartTag, s.readStartTag(data)
	case bytes.HasPrefix(data, []byte(cdataStart)):
		return Text, s.readCDATA()
	}
	return s.readMarkup()
}

func (s *Scanner) explainEnd() error {
	if errors.Is(s.input.err, io.EOF) && len(s.open) > 0 {
		return s.syntaxError("unexpected EOF")
	}
	return s.input.err
}

func (s *Scanner) syntaxError(message string) error {
	return &xml.SyntaxError{Msg: message, Line: s.input.line()}
}
