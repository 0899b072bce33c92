package files

import (
	"errors"
	"fmt"
	"io"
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

// Decode returns text as UTF-8. A byte order mark, if there is one, gives the encoding.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator))
}

// Watched is a reader that records its first error and returns it from then on.
// Parsers and buffers may hide an error, and then a broken stream looks complete.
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
