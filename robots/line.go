package robots

import "strings"

// Kind is what a line means to a crawler.
type Kind uint8

// The kinds of line.
const (
	Blank     Kind = iota // empty, or only a comment
	Invalid               // text with no key and value
	Other                 // a key that does not affect verdicts, such as Crawl-delay
	UserAgent             // names a crawler
	Allow                 // allows paths
	Disallow              // blocks paths
	Sitemap               // names a sitemap
)

// Directive returns the standard spelling of the kind's key, if it has one.
func (k Kind) Directive() string {
	switch k {
	case UserAgent:
		return "User-agent"
	case Allow:
		return "Allow"
	case Disallow:
		return "Disallow"
	case Sitemap:
		return "Sitemap"
	default:
		return ""
	}
}

// Line is one line of a file, as Google's parser understands it.
type Line struct {
	Number  int    // counted from 1
	Offset  int    // of the line's first byte in the file
	Text    string // as written, without its line end
	Key     string // as written, typos included
	Value   string // as written, without comment and outer white space
	Kind    Kind
	NoColon bool // white space alone separates key and value
}

// parse sets Kind, Key, Value and NoColon from the line's content before any comment.
func (l *Line) parse(content string) {
	l.Key = ""
	l.Value = ""
	l.NoColon = false

	// Four real lines in five start exactly like this, so a shortcut is worth having.
	if value, ok := strings.CutPrefix(content, "Disallow:"); ok {
		l.Kind = Disallow
		l.Key = "Disallow"
		l.Value = trim(value)
		return
	}

	content = trim(content)
	if content == "" {
		l.Kind = Blank
		return
	}
	key, value, found := strings.Cut(content, ":")
	if !found {
		key, value, found = cutTwoWords(content)
		l.NoColon = found
	}
	key = trim(key)
	if !found || key == "" {
		l.Kind = Invalid
		return
	}
	l.Kind = kindOf(key)
	l.Key = key
	l.Value = trim(value)
}

// cutTwoWords splits text that has exactly two words. Google accepts such a line without a colon.
func cutTwoWords(text string) (first, second string, ok bool) {
	const blanks = " \t"
	gap := strings.IndexAny(text, blanks)
	if gap < 0 {
		return "", "", false
	}
	second = strings.TrimLeft(text[gap:], blanks)
	return text[:gap], second, !strings.ContainsAny(second, blanks)
}

// keySpellings are the keys that Google accepts, each as a prefix, in any letter case.
var keySpellings = []struct {
	prefix string
	kind   Kind
}{
	{prefix: "user-agent", kind: UserAgent},
	{prefix: "allow", kind: Allow},
	{prefix: "disallow", kind: Disallow},
	{prefix: "sitemap", kind: Sitemap},

	{prefix: "useragent", kind: UserAgent},
	{prefix: "user agent", kind: UserAgent},
	{prefix: "site-map", kind: Sitemap},
	{prefix: "dissallow", kind: Disallow},
	{prefix: "dissalow", kind: Disallow},
	{prefix: "disalow", kind: Disallow},
	{prefix: "diasllow", kind: Disallow},
	{prefix: "disallaw", kind: Disallow},
}

func kindOf(key string) Kind {
	for _, spelling := range keySpellings {
		length := len(spelling.prefix)
		if len(key) >= length && strings.EqualFold(key[:length], spelling.prefix) {
			return spelling.kind
		}
	}
	return Other
}

// trim removes ASCII white space only: to Google, a no-break space is text.
func trim(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }
