package workbook

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// A workbook ends in a seal: the zip file's comment, which holds a digest of all
// that precedes it. Any program that saves the file drops or breaks the seal, so
// an untouched workbook is known without opening it or remembering anything.
const (
	sealPlain     = "robotsaudit "
	sealWithNotes = "robotsaudit, with notes "
	digestLength  = 2 * sha256.Size
)

func blankSeal(withNotes bool) string {
	if withNotes {
		return sealWithNotes + strings.Repeat("0", digestLength)
	}
	return sealPlain + strings.Repeat("0", digestLength)
}

// seal fills in the blank seal, in place.
func seal(content []byte) []byte {
	body := content[:len(content)-digestLength]
	sum := sha256.Sum256(body)
	return hex.AppendEncode(body, sum[:])
}

// Edited reports whether the file is anything but a workbook as Write left it.
func Edited(path string) (bool, error) {
	state, err := sealOf(path)
	return state == broken, err
}

type sealState int

const (
	broken sealState = iota
	intact
	intactWithNotes
)

// sealOf streams the file, which for a large portfolio is tens of megabytes.
func sealOf(path string) (sealState, error) {
	file, err := os.Open(path)
	if err != nil {
		return broken, files.Plain(err)
	}
	defer file.Close()
	info, err := file.Stat()
	tail := make([]byte, len(sealWithNotes)+digestLength)
	if err != nil || info.Size() < int64(len(tail)) {
		return broken, files.Plain(err)
	}
	hash := sha256.New()
	if _, err := io.CopyN(hash, file, info.Size()-digestLength); err != nil {
		return broken, files.Plain(err)
	}
	if _, err := file.ReadAt(tail, info.Size()-int64(len(tail))); err != nil {
		return broken, files.Plain(err)
	}
	switch label, ok := strings.CutSuffix(string(tail), hex.EncodeToString(hash.Sum(nil))); {
	case !ok:
		return broken, nil
	case label == sealWithNotes:
		return intactWithNotes, nil
	}
	return intact, nil
}
