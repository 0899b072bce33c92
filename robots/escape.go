package robots

import (
	"encoding/binary"
	"strings"
)

// Path returns the path and query of a URL as a crawler would send them: no
// fragment; non-ASCII bytes, spaces and controls escaped; escapes in upper
// case; nothing else touched. It allocates only if something must change.
//
// Text that starts with "/" is a path, even "//a/b". Any other text starts with
// a scheme or a host, so "example.com/a" and "folder/a" both give "/a".
func Path(url string) string {
	url = trimFragment(url)
	if !strings.HasPrefix(url, "/") {
		url = trimOrigin(url)
	}
	return Escape(url)
}

// NormalizePattern returns a pattern in the form that is matched against the
// result of [Path]. It escapes the pattern and drops a fragment. From a full
// URL it also drops the scheme and host. The functions of this package do this
// themselves, so callers need it only to store or print a pattern.
func NormalizePattern(pattern string) string {
	if isFullURL(pattern) {
		return Path(pattern)
	}
	return Escape(trimFragment(pattern))
}

func trimFragment(url string) string { return url[:indexByteOrEnd(url, '#')] }

// hostEnd holds the characters that end the host of a URL.
const hostEnd = "/?;"

func isFullURL(pattern string) bool {
	if startsLikePath(pattern) {
		return false
	}
	_, hasScheme := cutScheme(pattern)
	return hasScheme
}

// cutScheme returns the text after "scheme://", or all of url if it has no scheme.
func cutScheme(url string) (rest string, found bool) {
	scheme, rest, found := strings.Cut(url, "://")
	if !found || strings.ContainsAny(scheme, hostEnd) {
		return url, false
	}
	return rest, true
}

// trimOrigin removes the scheme and host. The result starts with a slash.
func trimOrigin(url string) string {
	url, _ = cutScheme(url)
	start := strings.IndexAny(url, hostEnd)
	switch {
	case start < 0:
		return "/"
	case url[start] == '/':
		return url[start:]
	default:
		return "/" + url[start:]
	}
}

// Escape percent-encodes a path or a pattern the way [Path] does.
func Escape(s string) string { return escape(s, escapeControls) }

func isEscaped(s string) bool { return Escape(s) == s }

// controlMode says what to do with spaces and control characters. A crawler
// escapes them in a URL, but Google keeps them in a rule.
type controlMode bool

const (
	keepControls   controlMode = false
	escapeControls controlMode = true
)

// escape encodes non-ASCII bytes, and writes existing escapes in upper case.
func escape(s string, mode controlMode) string {
	const (
		hexDigits = "0123456789ABCDEF"
		del       = 0x7F
	)
	var out []byte
	copied := 0 // how many bytes of s are in out
	for i := plainPrefixLength(s); i < len(s); i++ {
		b := s[i]
		isControl := b <= ' ' || b == del
		switch {
		case b > del, isControl && mode == escapeControls:
			out = append(out, s[copied:i]...)
			out = append(out, '%', hexDigits[b>>4], hexDigits[b&0xF])
			copied = i + 1
		case b == '%' && startsWithLowerCaseHex(s[i+1:]):
			out = append(out, s[copied:i]...)
			out = append(out, strings.ToUpper(s[i:i+3])...)
			copied = i + 3
		}
	}
	if out == nil {
		return s
	}
	out = append(out, s[copied:]...)
	return string(out)
}

// plainPrefixLength returns how many leading bytes surely need no escaping.
// It tests eight bytes at a time, because nearly every rule and URL passes whole.
func plainPrefixLength(s string) int {
	const (
		width    = 8
		eachByte = 0x0101010101010101
		highBits = 0x80 * eachByte
	)
	if len(s) < width {
		return 0
	}
	for checked := 0; checked < len(s); checked += width {
		// The last word may overlap the one before it.
		start := min(checked, len(s)-width)
		word := binary.LittleEndian.Uint64([]byte(s[start : start+width]))
		// Each of these has a high bit set if the word holds such a byte.
		delOrAbove := word | (word + eachByte)
		percentOrBelow := word - ('%'+1)*eachByte
		if (delOrAbove|percentOrBelow)&highBits != 0 {
			return checked
		}
	}
	return len(s)
}

// startsWithLowerCaseHex reports whether s starts with two hex digits, and one or both are in lower case.
func startsWithLowerCaseHex(s string) bool {
	if len(s) < 2 || !isHex(s[0]) || !isHex(s[1]) {
		return false
	}
	return s[0] >= 'a' || s[1] >= 'a'
}

func isHex(b byte) bool {
	return '0' <= b && b <= '9' || 'a' <= b && b <= 'f' || 'A' <= b && b <= 'F'
}
