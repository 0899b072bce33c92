package robots

import "strings"

// Wildcard is the name of the group for crawlers that have none of their own.
const Wildcard = "*"

// Name is the crawler that a User-agent line names.
type Name struct {
	// Token is Google's reading: "*", or the leading letters, hyphens and
	// underscores. That shortens MJ12bot to "MJ" and 360Spider to nothing.
	Token string
	// Whole keeps digits, dots and spaces, up to a version or a list. It is
	// empty when the line names nobody.
	Whole string
	Line  int
}

// ParseName reads the value of a User-agent line in robots.txt. For the
// User-Agent header of a request, use [ParseAgent].
func ParseName(value string) Name {
	afterStar, hasStar := strings.CutPrefix(value, Wildcard)
	if hasStar && (afterStar == "" || isSpace(afterStar[0])) {
		return Name{Token: Wildcard, Whole: Wildcard}
	}
	tokenEnd := 0
	for tokenEnd < len(value) && isTokenByte(value[tokenEnd]) {
		tokenEnd++
	}
	wholeEnd := tokenEnd
	for wholeEnd < len(value) && isNameByte(value[wholeEnd]) {
		wholeEnd++
	}
	return Name{Token: value[:tokenEnd], Whole: trim(value[:wholeEnd])}
}

// Is reports whether the line names the crawler with this token.
func (n Name) Is(token string) bool { return n.equals(bareName(token)) }

func (n Name) equals(name string) bool {
	return name != "" && (equalFoldASCII(name, n.Token) || equalFoldASCII(name, n.Whole))
}

// equalFoldASCII compares any text with ASCII text. The test of the lengths
// keeps a letter such as the Kelvin sign from matching "k".
func equalFoldASCII(text, ascii string) bool {
	return len(text) == len(ascii) && strings.EqualFold(text, ascii)
}

func isTokenByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '-' || b == '_'
}

func isNameByte(b byte) bool {
	printable := ' ' <= b && b <= '~'
	return printable && b != '*' && !isNameDelimiter[b]
}

// isNameDelimiter is true for the bytes that start a version, a comment or the next item of a list.
var isNameDelimiter = [256]bool{'/': true, ',': true, ';': true, ':': true, '(': true}
