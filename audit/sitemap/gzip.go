package sitemap

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
)

const gzipMagic = "\x1F\x8B"

// unzipped reads a stream that may be in gzip. It ends where the gzip data ends,
// even if other bytes follow, as they do when a cache appends a comment.
type unzipped struct {
	source  *bufio.Reader
	member  *gzip.Reader // nil if the stream is not in gzip
	started bool
	ended   bool
	hasTail bool
}

func unzip(r io.Reader) (*unzipped, error) {
	u := &unzipped{source: bufio.NewReader(r)}
	if !startsWith(u.source, gzipMagic) {
		return u, nil
	}
	u.member = new(gzip.Reader)
	return u, u.nextMember()
}

func (u *unzipped) Read(buffer []byte) (int, error) {
	if u.ended {
		return 0, io.EOF
	}
	n, err := u.read(buffer)
	u.started = u.started || n > 0
	// The source gives this error too, if the HTTP client does the unzipping.
	if u.started && errors.Is(err, gzip.ErrHeader) {
		u.hasTail = true
		err = io.EOF
	}
	u.ended = errors.Is(err, io.EOF)
	return n, err
}

func (u *unzipped) read(buffer []byte) (int, error) {
	if u.member == nil {
		return u.source.Read(buffer)
	}
	for {
		n, err := u.member.Read(buffer)
		if errors.Is(err, io.EOF) {
			err = u.nextMember()
		}
		if n > 0 || err != nil {
			return n, err
		}
	}
}

// nextMember starts on the next part of the file. A gzip file may have several.
func (u *unzipped) nextMember() error {
	if _, err := u.source.Peek(1); err != nil {
		return err
	}
	if !startsWith(u.source, gzipMagic) {
		return gzip.ErrHeader
	}
	err := u.member.Reset(u.source)
	u.member.Multistream(false)
	return err
}
