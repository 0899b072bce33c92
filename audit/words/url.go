package words

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// escapedLetters matches percent-escapes of bytes that are not ASCII.
var escapedLetters = regexp.MustCompile(`(%[89A-F][0-9A-F])+`)

// Unescape writes the escaped letters in a text's URLs as people read them, as browsers do: /%E5%90%8E
// becomes /后. Escapes of ASCII stay, because they change a URL's meaning, and so do those of anything invisible.
func Unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	return escapedLetters.ReplaceAllStringFunc(text, unescapeLetters)
}

func unescapeLetters(escaped string) string {
	const escapeLength = len("%00")
	bytes, _ := url.PathUnescape(escaped) // it has only valid escapes
	var out strings.Builder
	for start := 0; start < len(bytes); {
		r, size := utf8.DecodeRuneInString(bytes[start:])
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) && !unicode.In(r, blankLetters...) {
			out.WriteRune(r)
		} else {
			out.WriteString(escaped[start*escapeLength : (start+size)*escapeLength])
		}
		start += size
	}
	return out.String()
}

// blankLetters count as letters or marks, but show nothing.
var blankLetters = []*unicode.RangeTable{unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector}
