package config

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// document parses the source as one YAML document. It returns nil if that is empty or has a problem.
func (r *reader) document(source []byte) *yaml.Node {
	source, err := io.ReadAll(files.Decode(bytes.NewReader(source)))
	if err != nil || bytes.IndexByte(source, 0) >= 0 {
		r.failAt(0, "the config is not UTF-8 text; save it as UTF-8")
		return nil
	}
	if line := lineWithNoBreakSpace(source); line > 0 {
		r.failAt(line, "this line has a no-break space, as pasted from a web page or word processor; retype its spaces")
		return nil
	}
	first, second, err := decodeDocuments(source)
	switch {
	case errors.Is(err, errParserPanicked):
		r.failAt(0, "the config is not valid YAML")
	case err != nil:
		r.failAt(explainSyntaxError(err, source))
	case second != nil:
		r.failAt(second.Line,
			`a second YAML document starts here and would go unchecked; remove the "---" line and merge the two`)
	case first != nil && !isEmpty(first.Content[0]):
		r.findRepeated(first)
		return first.Content[0]
	}
	return nil
}

var errParserPanicked = errors.New("the YAML parser panicked")

// decodeDocuments returns the first document, and the next one that is not empty. Either may be nil.
func decodeDocuments(source []byte) (first, second *yaml.Node, err error) {
	defer func() {
		if recover() != nil { // yaml.v3 is known to panic on some malformed input
			err = errParserPanicked
		}
	}()
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	for {
		document := &yaml.Node{}
		err := decoder.Decode(document)
		switch {
		case errors.Is(err, io.EOF):
			return first, nil, nil
		case err != nil:
			return nil, nil, err
		case first == nil:
			first = document
		case !isEmpty(document.Content[0]):
			return first, document, nil
		}
	}
}

// noBreakSpace matches one where YAML expects a space. YAML would take it as text, which changes the structure.
var noBreakSpace = regexp.MustCompile(`^[^#"']*(^|[-:] *|  )\x{00A0}`)

func lineWithNoBreakSpace(source []byte) int {
	if !bytes.Contains(source, []byte("\u00A0")) {
		return 0 // this is much faster than the regular expression
	}
	return firstMatchingLine(source, noBreakSpace, 1)
}

// firstMatchingLine returns the number of the first line that matches, from a line on. It returns 0 for none.
func firstMatchingLine(source []byte, pattern *regexp.Regexp, from int) int {
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if number >= from && pattern.Match(bytes.TrimRight(line, "\r\n")) {
			return number
		}
	}
	return 0
}
