package result

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// Files holds robots.txt files by their [Digest]. They are kept deflated, as the
// history and the web page store them, so that a large portfolio fits in memory.
type Files map[string][]byte

// ErrDamagedFile means that a stored file is absent or does not match its digest.
var ErrDamagedFile = errors.New("a stored robots.txt is damaged")

// Text returns a file. The empty digest gives the empty file, for a site that has none.
func (f Files) Text(digest string) (string, error) {
	if digest == "" {
		return "", nil
	}
	content, err := io.ReadAll(flate.NewReader(bytes.NewReader(f[digest])))
	text := string(content)
	if err != nil || Digest(text) != digest {
		return "", ErrDamagedFile
	}
	return text, nil
}

// Digest returns a file's SHA-256, in hexadecimal.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// compressors are reused, because making one costs far more than deflating a small file.
var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only on a bad level
	return compressor
}}

// Deflate returns a file in the form that [Files] holds.
func Deflate(text string) []byte {
	var deflated bytes.Buffer
	compressor := compressors.Get().(*flate.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&deflated)
	// Writing to a bytes.Buffer cannot fail.
	_, _ = io.WriteString(compressor, text)
	_ = compressor.Close()
	return bytes.Clone(deflated.Bytes())
}
