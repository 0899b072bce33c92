package workbook

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// A workbook ends in a seal: the zip file's comment, which holds a digest of all that
// comes before it. Any program that saves the file drops or breaks the seal. So an
// untouched workbook is recognised without unzipping it, and without any stored state.
const (
	sealPrefix          = "robotsaudit "
	sealPrefixWithNotes = "robotsaudit, with notes "
	digestLength        = 2 * sha256.Size
)

type sealState int

const (
	sealBroken sealState = iota
	sealIntact
	sealIntactWithNotes
)

// blankSeal returns a zip comment with room for the digest.
func blankSeal(withNotes bool) string {
	prefix := sealPrefix
	if withNotes {
		prefix = sealPrefixWithNotes
	}
	return prefix + strings.Repeat("0", digestLength)
}

// sealer passes on a workbook that ends in a blank seal. It holds back the last bytes, to fill in the digest there.
type sealer struct {
	out  io.Writer
	hash hash.Hash
	held []byte
}

func newSealer(out io.Writer) *sealer { return &sealer{out: out, hash: sha256.New()} }

func (s *sealer) Write(p []byte) (int, error) {
	s.held = append(s.held, p...)
	ready := max(0, len(s.held)-digestLength)
	s.hash.Write(s.held[:ready])
	_, err := s.out.Write(s.held[:ready])
	s.held = slices.Delete(s.held, 0, ready)
	return len(p), err
}

func (s *sealer) finish() error {
	_, err := s.out.Write(hex.AppendEncode(nil, s.hash.Sum(nil)))
	return err
}

// Edited reports whether the file is anything but a workbook as Write left it.
func Edited(path string) (bool, error) {
	state, err := checkSeal(path)
	return state == sealBroken, err
}

// MayHaveNotes reports whether the file is anything but a workbook that Write left without notes.
func MayHaveNotes(path string) (bool, error) {
	state, err := checkSeal(path)
	return state != sealIntact, err
}

// checkSeal streams the file, which for a large portfolio is tens of megabytes.
func checkSeal(path string) (sealState, error) {
	file, err := os.Open(path)
	if err != nil {
		return sealBroken, files.Plain(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return sealBroken, files.Plain(err)
	}
	tail := make([]byte, len(sealPrefixWithNotes)+digestLength)
	tailStart := info.Size() - int64(len(tail))
	if tailStart < 0 {
		return sealBroken, nil
	}
	if _, err := file.ReadAt(tail, tailStart); err != nil {
		return sealBroken, files.Plain(err)
	}
	digest := sha256.New()
	if _, err := io.CopyN(digest, file, info.Size()-digestLength); err != nil {
		return sealBroken, files.Plain(err)
	}

	prefix, digestMatches := strings.CutSuffix(string(tail), hex.EncodeToString(digest.Sum(nil)))
	switch {
	case !digestMatches:
		return sealBroken, nil
	case prefix == sealPrefixWithNotes:
		return sealIntactWithNotes, nil
	}
	return sealIntact, nil
}
