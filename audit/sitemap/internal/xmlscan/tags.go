package xmlscan

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
)

type openElement struct {
	name          xml.Name // with its prefix, not its namespace
	outerBindings int      // how many namespace declarations came before its own
}

func (s *Scanner) readStartTag(data []byte) error {
	rest, ok := s.cutStartTag(data)
	if !ok {
		return s.explainToken()
	}
	s.input.skip(len(data) - len(rest))
	s.open = append(s.open, openElement{name: s.Element.Name, outerBindings: s.namespaces.count()})
	s.namespaces.declare(s.Element.Attr)
	s.namespaces.resolve(&s.Element)
	return nil
}

// cutStartTag fills in s.Element, with prefixes where the namespaces belong.
func (s *Scanner) cutStartTag(data []byte) (rest []byte, ok bool) {
	text, rest := cutName(data[len("<"):])
	s.Element.Name, ok = s.names.parse(text)
	s.Element.Attr = s.Element.Attr[:0]
	for ok {
		rest = skipSpace(rest)
		switch {
		case bytes.HasPrefix(rest, []byte(">")):
			return rest[len(">"):], true
		case bytes.HasPrefix(rest, []byte("/>")):
			s.isInEmpty = true
			return rest[len("/>"):], true
		}
		var attribute xml.Attr
		attribute, rest, ok = s.cutAttribute(rest)
		s.Element.Attr = append(s.Element.Attr, attribute)
	}
	return nil, false
}

func (s *Scanner) cutAttribute(data []byte) (attribute xml.Attr, rest []byte, ok bool) {
	text, rest := cutName(data)
	name, hasName := s.names.parse(text)
	rest, hasEquals := cutAfterSpace(rest, '=')
	quoted, rest, hasQuotes := cutQuoted(skipSpace(rest))
	if !hasName || !hasEquals || !hasQuotes {
		return xml.Attr{}, nil, false
	}
	value, ok := s.decode(quoted, literalInAttribute)
	return xml.Attr{Name: name, Value: string(value)}, rest, ok
}

func cutQuoted(data []byte) (quoted, rest []byte, ok bool) {
	if len(data) == 0 || data[0] != '"' && data[0] != '\'' {
		return nil, nil, false
	}
	return bytes.Cut(data[1:], data[:1])
}

func (s *Scanner) readEndTag(data []byte) error {
	text, rest := cutName(data[len("</"):])
	rest, isClosed := cutAfterSpace(rest, '>')
	if !isClosed || len(s.open) == 0 || !spells(text, s.open[len(s.open)-1].name) {
		return s.explainEndTag()
	}
	s.input.skip(len(data) - len(rest))
	s.closeElement()
	return nil
}

// explainEndTag says why the unread end tag does not close the innermost element.
func (s *Scanner) explainEndTag() error {
	token, err := s.decodeToken()
	if err != nil {
		return err
	}
	end := token.(xml.EndElement).Name
	if len(s.open) == 0 {
		return s.syntaxError("unexpected end element </" + end.Local + ">")
	}
	start := s.open[len(s.open)-1].name
	if start.Local != end.Local {
		return s.syntaxError(fmt.Sprintf("element <%s> closed by </%s>", start.Local, end.Local))
	}
	return s.syntaxError(fmt.Sprintf("element <%s> in space %s closed by </%s> in space %s",
		start.Local, start.Space, end.Local, cmp.Or(end.Space, `""`)))
}

func (s *Scanner) closeElement() {
	last := len(s.open) - 1
	s.namespaces.keep(s.open[last].outerBindings)
	s.open = s.open[:last]
}
