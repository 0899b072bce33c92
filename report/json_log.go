package report

import (
	"bytes"
	"io"
)

// JSONForLog returns a writer for JSON that never passes on "##", with which the commands
// of CI runners start. It can occur only in a string, where an escape means the same.
func JSONForLog(w io.Writer) io.Writer { return &hashEscaper{w: w} }

type hashEscaper struct {
	w         io.Writer
	afterHash bool // the last byte that was given is "#"
	escaped   bytes.Buffer
}

func (h *hashEscaper) Write(p []byte) (int, error) {
	h.escaped.Reset()
	for _, b := range p {
		if b == '#' && h.afterHash {
			h.escaped.WriteString(`\u0023`)
		} else {
			h.escaped.WriteByte(b)
		}
		h.afterHash = b == '#'
	}
	if _, err := h.escaped.WriteTo(h.w); err != nil {
		return 0, err
	}
	return len(p), nil
}
