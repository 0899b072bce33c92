package workbook

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strings"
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
func Edited(content []byte) bool {
	if len(content) < digestLength {
		return true
	}
	body, digest := content[:len(content)-digestLength], content[len(content)-digestLength:]
	sum := sha256.Sum256(body)
	return hex.EncodeToString(sum[:]) != string(digest)
}

func sealedWithNotes(content []byte) bool {
	return bytes.HasSuffix(content[:len(content)-digestLength], []byte(sealWithNotes))
}
