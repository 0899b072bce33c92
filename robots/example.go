package robots

import (
	"iter"
	"strings"
)

// Example is a URL that a proof found.
type Example struct {
	URL      string  // a path with its query, as a crawler would send it
	Verdict  Verdict // on that URL
	skeleton string
}

// Pattern returns a pattern that matches URL and lies inside every pattern
// that the search asked for.
func (e Example) Pattern() string {
	pattern, open := strings.CutSuffix(e.skeleton, filler)
	switch {
	case !open:
		pattern += "$"
	case strings.HasSuffix(pattern, "$"):
		pattern += filler // keeps that "$" a literal
	}
	return strings.ReplaceAll(pattern, filler, "*")
}

// spellOut yields URLs with real text for the skeleton's fillers, the most
// readable first.
func spellOut(skeleton string) iter.Seq[string] {
	return func(yield func(string) bool) {
		inner := strings.TrimSuffix(skeleton, filler)
		if !yield(strings.ReplaceAll(strings.ReplaceAll(inner, "/"+filler, "/x"), filler, "")) ||
			!yield(strings.ReplaceAll(inner, filler, "x")) {
			return
		}
		const texts = "x z q j k w y v u t s r p o n m l i h g f e d c b a 0 1 2 3 4 5 6 7 8 9 " +
			"X Z Q J K W Y V U T S R P O N M L I H G F E D C B A - _ ~ . ! ' ( ) + , ; = : @ & $ * / ? %C3%A9 %20 %7C"
		for text := range strings.SplitSeq(texts, " ") {
			if !yield(strings.ReplaceAll(skeleton, filler, text)) {
				return
			}
		}
	}
}
