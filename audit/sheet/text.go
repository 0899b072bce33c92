package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// loadText tries each separator, and keeps the one that explains the file best.
func loadText(content []byte, want *column) (*layout, error) {
	text, err := io.ReadAll(files.Decode(bytes.NewReader(content)))
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New(`it is not UTF-8 text; save it as "CSV UTF-8" or as .xlsx`)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))

	const sample = 200
	var (
		best       *layout
		separator  rune
		firstError error
	)
	// No text holds the first, so it reads the file as one column.
	for _, candidate := range "\x01,;\t|" {
		t, err := split(text, candidate, sample)
		if err != nil {
			return nil, err
		}
		l, err := want.locate(t)
		if err != nil && !errors.Is(err, errNoColumn) {
			if firstError == nil || errors.Is(err, errAmbiguous) {
				firstError = err
			}
		} else if err == nil && (best == nil || l.betterThan(best)) {
			best, separator = l, candidate
		}
	}
	if best == nil || errors.Is(firstError, errAmbiguous) && best.header == nil && best.hits < len(opening(best.data)) {
		return nil, cmp.Or(firstError, want.notFound())
	}
	t, err := split(text, separator, maxRows+1)
	if err != nil {
		return nil, err
	}
	return want.locate(t)
}

// split reads up to limit rows. Quotes are strict, because a lenient reader
// lets one stray quote swallow the sites below it without a word.
func split(text []byte, separator rune, limit int) (*table, error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.ReuseRecord = separator, -1, separator != '\t', true
	t := &table{}
	for len(t.rows) < limit {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if quote, ok := errors.AsType[*csv.ParseError](err); ok {
			problem := "it has a stray quote (\"); remove it, or save the list from a spreadsheet"
			if quote.Line > quote.StartLine {
				problem = fmt.Sprintf("it has a quote (\") that is not closed, which hides the rows down to %d; remove it", quote.Line)
			}
			t.rows = append(t.rows, row{number: quote.StartLine, problem: problem})
			continue
		}
		number, _ := reader.FieldPos(0)
		if err := t.add(number, cells); err != nil {
			return nil, err
		}
	}
	return t, nil
}
