package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthSpace     = '\u200B'
	zeroWidthNonJoiner = '\u200C'
	zeroWidthJoiner    = '\u200D'
	byteOrderMark      = '\uFEFF'
)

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

// Quote makes text from a user or a site safe to show inside a message.
func Quote(text string) string {
	const maxBytes = 120
	return `"` + Visible(Clip(text, maxBytes)) + `"`
}

// Visible escapes control characters, invisible characters and invalid UTF-8,
// so that text from a site cannot hide anything or control a terminal.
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
		case !Invisible(r) || isJoinerInWord(r, out.String()):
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

// isJoinerInWord reports whether r is a joiner after a character that is not
// ASCII. Emoji and some scripts need such joiners.
func isJoinerInWord(r rune, before string) bool {
	isJoiner := r == zeroWidthNonJoiner || r == zeroWidthJoiner
	return isJoiner && before != "" && before[len(before)-1] >= utf8.RuneSelf
}

// VisibleLines is like [Visible], but keeps line breaks.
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
	if ' ' <= r && r <= '~' {
		return false
	}
	return r == utf8.RuneError || !unicode.IsPrint(r)
}

// Tidy removes the spaces around a value, and turns each run of spaces inside
// it into one plain space. No-break and zero-width spaces count too.
func Tidy(text string) string {
	return strings.Join(strings.FieldsFunc(text, isSpace), " ")
}

func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == zeroWidthSpace || r == byteOrderMark
}
