package page

import (
	"bytes"
	"io"
	"net/http"
	"sync"

	"golang.org/x/net/html"
)

// Skim is [Parse] for a page of which only indexing matters. Its Assets and Links may be incomplete.
//
// Splitting a page into tags is most of the cost of reading it. Past the head, only a meta or a base
// tag can affect indexing, and those are easy to find. So the splitting stops after the last of them.
func Skim(header http.Header, body io.Reader) Content {
	return parse(header, body, (*parser).skimBody)
}

var skimBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (p *parser) skimBody(text io.Reader) {
	buffer := skimBuffers.Get().(*bytes.Buffer)
	defer skimBuffers.Put(buffer)
	buffer.Reset()
	_, _ = buffer.ReadFrom(text) // the caller notices a failure
	whole := buffer.Bytes()

	last := lastTagOfNote(whole)
	tokens := html.NewTokenizer(bytes.NewReader(whole))
	for more := true; more && (!p.pastHead || p.Size <= last); {
		more = p.readToken(tokens)
	}
	p.Size = len(whole)
}

// lastTagOfNote returns the offset of the last text that may be such a tag, or -1.
// A page that may ask for a password is read to its end, because its links then count too.
func lastTagOfNote(text []byte) int {
	last := -1
	hasInput := false
	for offset := 0; ; offset++ {
		skipped := bytes.IndexByte(text[offset:], '<')
		if skipped < 0 {
			break
		}
		offset += skipped
		name := text[offset+1:]
		if startsWith(name, "meta") || startsWith(name, "base") {
			last = offset
		}
		hasInput = hasInput || startsWith(name, "input")
	}
	if hasInput && bytes.Contains(bytes.ToLower(text), []byte("password")) {
		return len(text)
	}
	return last
}

// startsWith ignores letter case. The word must be in lower case.
func startsWith(text []byte, word string) bool {
	const lowerCaseBit = 'a' - 'A'
	hasFirstLetter := len(text) >= len(word) && text[0]|lowerCaseBit == word[0]
	return hasFirstLetter && bytes.EqualFold(text[:len(word)], []byte(word))
}
