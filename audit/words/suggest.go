package words

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known word of which text is probably a typo, if any.
func Nearest(text string, known []string) (string, bool) {
	text = strings.ToLower(text)
	// Two swapped letters are two edits, which is too many for a very short word.
	maxEdits := 2
	if len(text) < 3 {
		maxEdits = 1
	}
	nearest := ""
	for _, word := range known {
		// The lengths rule out most words, and are much faster to compare.
		lengthDifference := max(len(word), len(text)) - min(len(word), len(text))
		if lengthDifference > maxEdits {
			continue
		}
		edits := levenshtein.ComputeDistance(text, strings.ToLower(word))
		if edits <= maxEdits {
			nearest = word
			maxEdits = edits - 1 // a later word must be closer
		}
	}
	return nearest, nearest != ""
}

// Suggest returns advice for an unknown word. It names the nearest known word,
// or all of them if none is near.
func Suggest(text string, known []string) string {
	if word, ok := Nearest(text, known); ok {
		return "did you mean " + Quote(word) + "?"
	}
	return "use " + Or(known)
}
