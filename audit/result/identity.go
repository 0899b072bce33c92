package result

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// NewID returns the ID of a finding on the site with this key. Users' history
// and notes are stored under these IDs, so the formula must never change.
func NewID(siteKey, identity string) string {
	// The letter keeps spreadsheets from taking an ID such as 12e45 for a number.
	return "f" + shortDigest(siteKey+"\n"+identity)
}

// NewSignature returns the signature of a result or change that states these facts.
func NewSignature(facts ...string) string {
	if len(facts) == 0 {
		return ""
	}
	return shortDigest(strings.Join(facts, "\x00"))
}

func shortDigest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:7])
}
