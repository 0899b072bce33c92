package xmlscan

import (
	"bytes"
	"io"
	"slices"
)

// readSize is the most that a TLS connection gives at once.
const readSize = 16 << 10

// window holds the part of a stream that is being scanned. It grows only for a token that does not fit.
type window struct {
	source io.Reader
	err    error // why the source gives no more

	buffer      []byte
	position    int // of the first unread byte
	lastBracket int // the position of the buffer's last '<'

	counted    int // the position up to which lineBreaks counts
	lineBreaks int
}

func (w *window) unread() []byte { return w.buffer[w.position:] }

func (w *window) skip(count int) { w.position += count }

// throughNextTag returns the unread bytes. Unless the stream ends first, they have a '<' after their
// first byte. No tag and no text may contain one, so the caller never sees only a part of either.
func (w *window) throughNextTag() []byte {
	for w.position >= w.lastBracket && w.err == nil {
		w.fill()
	}
	return w.unread()
}

// before returns the unread bytes up to a delimiter, if the stream has one.
func (w *window) before(delimiter string) (data []byte, found bool) {
	for {
		data, _, found = bytes.Cut(w.unread(), []byte(delimiter))
		if found || w.err != nil {
			return data, found
		}
		w.fill()
	}
}

// fill drops the bytes that were read. It at least doubles the rest, so that
// searching a long token again after each call takes linear time in all.
func (w *window) fill() {
	w.countLineBreaks()
	w.buffer = append(w.buffer[:0], w.unread()...)
	w.position = 0
	w.counted = 0

	wanted := max(1, 2*len(w.buffer))
	for len(w.buffer) < wanted && w.err == nil {
		w.buffer = slices.Grow(w.buffer, readSize)
		length := len(w.buffer)
		var count int
		count, w.err = w.source.Read(w.buffer[length : length+readSize])
		w.buffer = w.buffer[:length+count]
	}
	w.lastBracket = bytes.LastIndexByte(w.buffer, '<')
}

// line returns the line of the first unread byte, counted from 1.
func (w *window) line() int {
	w.countLineBreaks()
	return w.lineBreaks + 1
}

func (w *window) countLineBreaks() {
	w.lineBreaks += bytes.Count(w.buffer[w.counted:w.position], []byte("\n"))
	w.counted = w.position
}

// wrap puts a reader between the window and the unread part of the stream.
func (w *window) wrap(convert func(io.Reader) io.Reader) {
	w.countLineBreaks()
	rest := *w
	*w = window{source: convert(&rest), lineBreaks: rest.lineBreaks}
}

func (w *window) Read(buffer []byte) (int, error) {
	if err := w.awaitByte(); err != nil {
		return 0, err
	}
	count := copy(buffer, w.unread())
	w.skip(count)
	return count, nil
}

// ReadByte keeps encoding/xml from reading ahead into a buffer of its own.
func (w *window) ReadByte() (byte, error) {
	if err := w.awaitByte(); err != nil {
		return 0, err
	}
	next := w.buffer[w.position]
	w.skip(1)
	return next, nil
}

func (w *window) awaitByte() error {
	for len(w.unread()) == 0 {
		if w.err != nil {
			return w.err
		}
		w.fill()
	}
	return nil
}
