package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// noSeparator does not occur in text, so it reads a file as one column.
const noSeparator = '\x01'

var separators = []rune{noSeparator, ',', ';', '\t', '|'}

// sampleRows is how many rows are split to choose the separator.
const sampleRows = 200

func loadText(content []byte, isCSV bool, spec *columnSpec) (*layout, error) {
	text, err := decodeText(content)
	if err != nil {
		return nil, err
	}
	separator, err := detectSeparator(text, isCSV, spec)
	if err != nil {
		return nil, err
	}
	t, err := splitText(text, separator, maxRows+1)
	if err != nil {
		return nil, err
	}
	return findLayout(t, spec)
}

// decodeText returns the content as UTF-8, with Unix line endings.
func decodeText(content []byte) ([]byte, error) {
	text, err := io.ReadAll(files.Decode(bytes.NewReader(content)))
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New(`it is not UTF-8 text; save it as "CSV UTF-8" or as .xlsx`)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// detectSeparator tries each separator on the start of the text, and returns
// the one that gives the best layout.
func detectSeparator(text []byte, isCSV bool, spec *columnSpec) (rune, error) {
	var (
		best          *layout
		bestSeparator rune
		failure       error // the last ambiguity, or else the first error
	)
	for _, separator := range separators {
		sample, err := splitText(text, separator, sampleRows)
		if err != nil {
			return 0, err
		}
		candidate, err := findLayout(sample, spec)
		if errors.Is(err, errNoColumn) {
			continue
		}
		if err != nil {
			if failure == nil || errors.Is(err, errAmbiguous) {
				failure = err
			}
			continue
		}
		if best == nil || isBetterLayout(candidate, best) {
			best = candidate
			bestSeparator = separator
		}
	}

	if best == nil && failure == nil {
		return 0, spec.notFoundError()
	}
	if best == nil {
		return 0, failure
	}
	// A weak guess with one separator must not hide an ambiguity with another.
	isWeakGuess := best.header == nil && best.score < len(firstRows(best.data))
	if isWeakGuess && errors.Is(failure, errAmbiguous) {
		return 0, failure
	}
	if spec.holdsURLs && bestSeparator == noSeparator {
		return separatorAfterURLs(text, best, isCSV)
	}
	return bestSeparator, nil
}

// isBetterLayout prefers a header with more columns, and then a higher score.
func isBetterLayout(l, other *layout) bool {
	if len(l.header) != len(other.header) {
		return len(l.header) > len(other.header)
	}
	return l.score > other.score
}

// splitText reads up to limit rows. It is strict about quotes, because a lenient
// reader would silently lose the rows below a stray quote.
func splitText(text []byte, separator rune, limit int) (*table, error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t' // trimming tabs would drop empty cells
	reader.ReuseRecord = true

	t := &table{}
	for len(t.rows) < limit {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if parseError, ok := errors.AsType[*csv.ParseError](err); ok {
			problem := quoteProblem(parseError.StartLine, parseError.Line)
			t.rows = append(t.rows, tableRow{number: parseError.StartLine, problem: problem})
			continue
		}
		number, _ := reader.FieldPos(0)
		row := tableRow{number: number, cells: cells}
		row.hasCommaInText = separator == ',' && mixesCommas(text[start:reader.InputOffset()])
		if err := t.addRow(row); err != nil {
			return nil, err
		}
	}
	return t, nil
}

var (
	quotedCell = regexp.MustCompile(`"[^"]*"`)
	tightComma = regexp.MustCompile(`,[^\s,]`)
	looseComma = regexp.MustCompile(`, +[^\s,"]`)
)

// mixesCommas reports whether, outside quotes, some commas have a space after them and some have none.
func mixesCommas(line []byte) bool {
	if !bytes.Contains(line, []byte(", ")) {
		return false // this is much faster than the regular expressions
	}
	line = quotedCell.ReplaceAll(line, []byte(`""`))
	return tightComma.Match(line) && looseComma.Match(line)
}
