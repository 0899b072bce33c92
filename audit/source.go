package audit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// Source is the text of a robots.txt. It is kept deflated, which is also how
// the history and the web page store it, so a large portfolio fits in memory.
type Source struct {
	Hash     [sha256.Size]byte
	Deflated []byte
}

var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only on a bad level
	return compressor
}}

// Text returns the file. A nil Source is the empty file.
func (s *Source) Text() (string, error) {
	if s == nil {
		return "", nil
	}
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(s.Deflated)))
	if err != nil || sha256.Sum256(text) != s.Hash {
		return "", errors.New("a stored robots.txt is damaged")
	}
	return string(text), nil
}

// sources keeps one Source for each distinct text.
type sources struct{ byHash sync.Map }

func (s *sources) of(text string) *Source {
	content := []byte(text)
	source := &Source{Hash: sha256.Sum256(content)}
	if known, ok := s.byHash.Load(source.Hash); ok {
		return known.(*Source)
	}
	var deflated bytes.Buffer
	compressor := compressors.Get().(*flate.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&deflated)
	_, _ = compressor.Write(content) // a bytes.Buffer takes everything
	_ = compressor.Close()
	source.Deflated = bytes.Clone(deflated.Bytes())
	known, _ := s.byHash.LoadOrStore(source.Hash, source)
	return known.(*Source)
}
