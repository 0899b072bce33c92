// Package files reads files and streams within limits, with errors in plain words.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read reads a whole file of at most limit bytes. Its errors are in plain
// words, and do not repeat the path.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Plain(err)
	}
	defer file.Close()
	return ReadAll(file, limit)
}

// ReadAll is [Read] for a stream.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	return content, Plain(err)
}

// Plain drops the operation and path that Go puts before a file error.
func Plain(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

// Decode returns text as UTF-8, going by its byte order mark if it has one.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator))
}

// Watched remembers a reader's first failure and repeats it. Parsers and buffers
// may swallow one, and a stream that was cut must never pass for one that ended.
type Watched struct {
	io.Reader
	Err error // never io.EOF
}

func (w *Watched) Read(p []byte) (int, error) {
	if w.Err != nil {
		return 0, w.Err
	}
	n, err := w.Reader.Read(p)
	if !errors.Is(err, io.EOF) {
		w.Err = err
	}
	return n, err
}
