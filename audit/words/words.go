// Package words holds the phrasing that all messages share.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// List joins items as "a, b and c", and sums up those past the first few.
func List(items []string) string {
	const most = 5
	if len(items) > most {
		return strings.Join(items[:most-1], ", ") + " and " + Number(len(items)-most+1) + " more"
	}
	return join(items, " and ")
}

// Or joins all the items as "a, b or c".
func Or(items []string) string { return join(items, " or ") }

func join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + conjunction + items[len(items)-1]
}

// Number writes a count with thousands separators.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count returns "1 site" or "2 sites".
func Count(n int, noun string) string { return Number(n) + " " + Plural(n, noun, noun+"s") }

// Plural picks the form that agrees with n.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Capital starts a sentence with the phrase.
func Capital(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// Clip shortens text to at most limit bytes and an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// Quote shows somebody else's text inside a message.
func Quote(text string) string { return `"` + Visible(Clip(text, 120)) + `"` }

// Visible spells out controls, invisible characters and invalid UTF-8, so that
// text from a site can neither hide anything nor steer a terminal.
func Visible(text string) string {
	if !strings.ContainsFunc(text, Invisible) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			out.WriteByte(' ')
		// Some scripts, and emoji, are spelled with joiners.
		case !Invisible(r) || (r == '\u200C' || r == '\u200D') && out.Len() > 0 && out.String()[out.Len()-1] >= utf8.RuneSelf:
			out.WriteString(text[:size])
		case size == 1:
			fmt.Fprintf(&out, `\x%02X`, text[0])
		default:
			fmt.Fprintf(&out, `\u%04X`, r)
		}
		text = text[size:]
	}
	return out.String()
}

// VisibleLines is [Visible] for text whose line breaks are meant.
func VisibleLines(text string) string {
	if !strings.Contains(text, "\n") {
		return Visible(text)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Visible(line)
	}
	return strings.Join(lines, "\n")
}

// Invisible reports whether a reader could not see r, or tell it from a space.
func Invisible(r rune) bool {
	return (r < ' ' || r > '~') && (r == utf8.RuneError || !unicode.IsPrint(r))
}

// Tidy trims what people type or paste around a value, and turns any run of
// spaces inside it, no-break ones included, into one plain space.
func Tidy(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF'
	}), " ")
}

// Nearest returns the known word that text is probably a slip for, if any.
func Nearest(text string, known []string) (string, bool) {
	text = strings.ToLower(text)
	// Swapped letters cost 2, which is too much to forgive in a short word.
	best, bound := "", min(2, len(text)/3+1)+1
	for _, word := range known {
		if max(len(word)-len(text), len(text)-len(word)) < bound {
			if distance := levenshtein.ComputeDistance(text, strings.ToLower(word)); distance < bound {
				best, bound = word, distance
			}
		}
	}
	return best, best != ""
}

// Suggest returns the next step after an unknown word: the nearest known one,
// or else all of them.
func Suggest(text string, known []string) string {
	if word, ok := Nearest(text, known); ok {
		return "did you mean " + Quote(word) + "?"
	}
	return "use " + Or(known)
}
