package robots

import (
	"iter"
	"strings"
)

// MaxLineLength is how many bytes of a line Google reads.
const MaxLineLength = 2083*8 - 1

// Lines yields every line of text, whatever its size.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		lines := newScanner(text)
		for lines.scan() {
			if !yield(lines.line) {
				return
			}
		}
	}
}

// scanner splits text into lines. Parse and File.Lines both use it, so
// verdicts and checks cannot disagree about what a line says.
type scanner struct {
	text string
	pos  int
	line Line

	lf, cr, hash, nul byteFinder
}

// byteFinder remembers the next position of one byte. For a rare byte, one search
// serves many lines. A new search for each line could take quadratic time.
type byteFinder struct {
	target byte
	next   int
}

// find returns the first position of the byte at or after start, or the length of the text.
func (f *byteFinder) find(text string, start int) int {
	if f.next <= start {
		f.next = start + indexByteOrEnd(text[start:], f.target)
	}
	return f.next
}

func indexByteOrEnd(s string, b byte) int {
	if i := strings.IndexByte(s, b); i >= 0 {
		return i
	}
	return len(s)
}

func newScanner(text string) scanner {
	// Google skips even the first one or two bytes of a byte order mark.
	const bom = "\xEF\xBB\xBF"
	pos := 0
	for pos < len(bom) && pos < len(text) && text[pos] == bom[pos] {
		pos++
	}
	return scanner{
		text: text,
		pos:  pos,
		lf:   byteFinder{target: '\n'},
		cr:   byteFinder{target: '\r'},
		hash: byteFinder{target: '#'},
		nul:  byteFinder{target: 0},
	}
}

// scan moves s.line to the next line and reports whether there is one.
func (s *scanner) scan() bool {
	start := s.pos
	if start >= len(s.text) {
		return false
	}
	end := min(s.lf.find(s.text, start), s.cr.find(s.text, start))
	s.pos = end + 1
	if strings.HasPrefix(s.text[end:], "\r\n") {
		s.pos++
	}

	// Google stops reading a line at its length limit, a comment or a NUL byte.
	contentEnd := min(end, start+MaxLineLength, s.hash.find(s.text, start), s.nul.find(s.text, start))

	s.line.Number++
	s.line.Offset = start
	s.line.Text = s.text[start:end]
	s.line.parse(s.text[start:contentEnd])
	return true
}
