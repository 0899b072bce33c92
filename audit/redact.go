package audit

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

const (
	redacted = "[secret]"
	// Hiding a shorter secret, as in "X-Preview: 1", would hide too much ordinary text.
	minSecretLength = 5
)

// redactor hides a site's secrets, which its server may echo in a redirect or a body.
type redactor struct {
	secrets []string // longest first, because one may be a part of another
	public  publicWords
}

func newRedactor(site *policy.Site) redactor {
	var secrets []string
	for _, secret := range site.AllSecrets() {
		if len(secret) >= minSecretLength && !isShownAnyway(secret, site) {
			secrets = append(secrets, secret, html.EscapeString(secret))
			if !isPlainWord(secret) {
				secrets = append(secrets, strings.ToLower(secret)) // names of hosts and crawlers are shown so
			}
		}
	}
	slices.SortStableFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return redactor{secrets: slices.Compact(secrets)}
}

// isShownAnyway reports whether the site's name or policy has the secret in it.
// Hiding it elsewhere would only show that it is the secret.
func isShownAnyway(secret string, site *policy.Site) bool {
	inLabel := func(e *policy.Expectation) bool { return strings.Contains(e.Label, secret) }
	return strings.Contains(site.Name(), secret) || slices.ContainsFunc(site.Expect, inLabel)
}

func (r redactor) redact(text string) string {
	for _, secret := range r.secrets {
		text = r.hide(text, secret)
	}
	return text
}

func (r redactor) hide(text, secret string) string {
	var out strings.Builder
	copied := 0
	for start := 0; start < len(text); start++ {
		length := echoLength(text[start:], secret)
		if length == 0 || r.public.has(text[:start], secret) {
			continue
		}
		out.WriteString(text[copied:start])
		out.WriteString(redacted)
		copied = start + length
		start = copied - 1
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// clippedEnd matches the place where a message has shortened a text, which may be inside an escape.
var clippedEnd = regexp.MustCompile(`^(%[[:xdigit:]]*)?…`)

// echoLength returns the length of the secret at the start of the text, or 0 if it is not there.
// Any of its bytes may be escaped, and its end may be cut off.
func echoLength(text, secret string) int {
	if strings.HasPrefix(text, secret) {
		return len(secret)
	}
	length := 0
	for matched := 0; secret != ""; matched++ {
		if length == len(text) {
			return 0
		}
		wanted, wantedSize := firstByte(secret)
		found, foundSize := firstByte(text[length:])
		if found != wanted {
			if matched >= minSecretLength && clippedEnd.MatchString(text[length:]) {
				return length
			}
			return 0
		}
		secret = secret[wantedSize:]
		length += foundSize
	}
	return length
}

// firstByte returns the first byte of the text without its escapes, and how long it is as written.
// A URL inside another URL is escaped twice, and a query writes a space as a plus sign.
func firstByte(text string) (value byte, size int) {
	value = text[0]
	size = 1
	for value == '%' && size+2 <= len(text) {
		number, err := strconv.ParseUint(text[size:size+2], 16, 8)
		if err != nil {
			break
		}
		value = byte(number)
		size += 2
	}
	if value == '+' {
		return ' ', size
	}
	return value, size
}
