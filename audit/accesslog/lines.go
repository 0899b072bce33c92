package accesslog

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLineLength is also the size of the blocks in which a log is read.
const maxLineLength = 256 << 10

// decode unpacks the log, and follows a byte order mark. Other bytes stay as they are.
func decode(source io.Reader) (*bufio.Reader, error) {
	const gzipMagic, bufferSize = "\x1f\x8b", 64 << 10
	buffered := bufio.NewReaderSize(source, bufferSize)
	start, err := buffered.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var content io.Reader = buffered
	if string(start) == gzipMagic {
		content, err = gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
	}
	return bufio.NewReader(transform.NewReader(content, unicode.BOMOverride(transform.Nop))), nil
}

// readLines parses one block of lines while another core reads and unpacks the next.
func (r *reader) readLines(text io.Reader) error {
	const blocksAhead = 16
	blocks := make(chan string, blocksAhead)
	var err error
	go func() {
		defer close(blocks)
		err = sendBlocks(text, blocks)
	}()
	for block := range blocks {
		for line := range strings.Lines(block) {
			r.count(r.parse(line))
		}
	}
	return err
}

// sendBlocks sends whole lines. One string for many lines saves an allocation for each.
func sendBlocks(text io.Reader, blocks chan<- string) error {
	const unreadableLine = "(too long)"
	buffer := make([]byte, maxLineLength)
	kept := 0 // the length of an unfinished line at the start of the buffer
	isInLongLine := false
	for {
		added, err := fill(text, buffer[kept:])
		data := buffer[:kept+added]
		if isInLongLine {
			var hasEnded bool
			_, data, hasEnded = bytes.Cut(data, []byte("\n"))
			isInLongLine = !hasEnded
		}
		if errors.Is(err, io.EOF) {
			blocks <- string(data)
			return nil
		}
		if err != nil {
			return err
		}
		end := bytes.LastIndexByte(data, '\n') + 1
		blocks <- string(data[:end])
		kept = copy(buffer, data[end:])
		if kept == len(buffer) {
			blocks <- unreadableLine
			isInLongLine = true
			kept = 0
		}
	}
}

// fill is [io.ReadFull], except that the end of the text stays apart from a gzip file that is cut short.
func fill(text io.Reader, buffer []byte) (filled int, err error) {
	for filled < len(buffer) && err == nil {
		var added int
		added, err = text.Read(buffer[filled:])
		filled += added
	}
	return filled, err
}
