package xmlscan

import (
	"encoding/xml"
	"errors"
	"io"
)

// readMarkup reads a comment, an instruction or a directive.
func (s *Scanner) readMarkup() (Kind, error) {
	token, err := s.decodeToken()
	if err != nil {
		return 0, err
	}
	switch token := token.(type) {
	case xml.ProcInst:
		s.Text = []byte(token.Target)
		return Instruction, nil
	case xml.Directive:
		s.Text = token
		return Directive, nil
	}
	return Comment, nil
}

// explainToken says what is wrong with the unread token, which the scanner has refused.
func (s *Scanner) explainToken() error {
	if _, err := s.decodeToken(); err != nil {
		return err
	}
	// The tests find no such token. If there is one, the file must still not pass.
	return s.syntaxError("a tag or a text that cannot be read")
}

// decodeToken has encoding/xml read one token.
func (s *Scanner) decodeToken() (xml.Token, error) {
	linesBefore := s.input.line() - 1
	decoder := xml.NewDecoder(&s.input)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		s.onEncoding(label)
		return input, nil
	}
	token, err := decoder.RawToken()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		syntax.Line += linesBefore
	}
	return token, err
}
