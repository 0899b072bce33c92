package robots

import (
	"iter"
	"strings"
)

// Example is a URL that a proof found.
type Example struct {
	URL      string  // a path with its query, as a crawler would send it
	Verdict  Verdict // on that URL
	template string  // the URL with a placeholder wherever any text would do
}

// Pattern returns a pattern that matches URL and lies inside every pattern
// that the search asked for.
func (e Example) Pattern() string {
	pattern, openEnded := strings.CutSuffix(e.template, placeholder)
	switch {
	case !openEnded:
		pattern += "$"
	case strings.HasSuffix(pattern, "$"):
		pattern += "*" // This keeps the "$" a literal.
	}
	return strings.ReplaceAll(pattern, placeholder, "*")
}

// placeholderTexts are the texts to try for a placeholder, with the rare letters first.
var placeholderTexts = strings.Fields(`
	x z q j k w y v u t s r p o n m l i h g f e d c b a 0 1 2 3 4 5 6 7 8 9
	X Z Q J K W Y V U T S R P O N M L I H G F E D C B A
	- _ ~ . ! ' ( ) + , ; = : @ & $ * / ? %C3%A9 %20 %7C`)

// candidateURLs yields URLs with real text for the template's placeholders,
// the most readable first.
func candidateURLs(template string) iter.Seq[string] {
	return func(yield func(string) bool) {
		trimmed := strings.TrimSuffix(template, placeholder)
		// Text is added only after a slash, so that "/*.pdf" gives "/x.pdf".
		shortest := strings.ReplaceAll(trimmed, "/"+placeholder, "/x")
		shortest = strings.ReplaceAll(shortest, placeholder, "")
		if !yield(shortest) {
			return
		}
		if !yield(strings.ReplaceAll(trimmed, placeholder, "x")) {
			return
		}
		for _, text := range placeholderTexts {
			if !yield(strings.ReplaceAll(template, placeholder, text)) {
				return
			}
		}
	}
}
