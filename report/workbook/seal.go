package workbook

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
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

// seal fills in the blank seal at the end of the content, in place.
func seal(content []byte) []byte {
	body := content[:len(content)-digestLength]
	sum := sha256.Sum256(body)
	return hex.AppendEncode(body, sum[:])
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
	hash := sha256.New()
	if _, err := io.CopyN(hash, file, info.Size()-digestLength); err != nil {
		return sealBroken, files.Plain(err)
	}

	prefix, digestMatches := strings.CutSuffix(string(tail), hex.EncodeToString(hash.Sum(nil)))
	switch {
	case !digestMatches:
		return sealBroken, nil
	case prefix == sealPrefixWithNotes:
		return sealIntactWithNotes, nil
	}
	return sealIntact, nil
}
