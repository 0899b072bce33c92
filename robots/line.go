package robots

import "strings"

// MaxLineLength is how many bytes of a line Google reads.
const MaxLineLength = 2083*8 - 1

// Kind is what a line means to a crawler.
type Kind uint8

// The kinds of line.
const (
	Blank     Kind = iota // empty, or only a comment
	Invalid               // text with no key and value
	Other                 // a key that does not affect verdicts, such as Crawl-delay
	UserAgent             // names a crawler
	Allow                 // opens paths
	Disallow              // closes paths
	Sitemap               // names a sitemap
)

// Directive returns the standard spelling of the kind's key, if it has one.
func (k Kind) Directive() string {
	return [...]string{UserAgent: "User-agent", Allow: "Allow", Disallow: "Disallow", Sitemap: "Sitemap"}[k]
}

// Line is one line of a file, as Google's parser understands it.
type Line struct {
	Number  int    // counted from 1
	Offset  int    // of the line's first byte in the file
	Text    string // as written, without its line end
	Key     string // as written, typos included
	Value   string // as written, without comment and outer white space
	Kind    Kind
	NoColon bool // white space alone parts key and value
}

// scanner splits text into lines. Parse and File.Lines both use it, so
// verdicts and lint checks cannot disagree about what a line says.
type scanner struct {
	text string
	pos  int
	line Line

	lf, cr, hash, nul seeker
}

// seeker remembers where one byte comes next. Most of the bytes that matter
// are rare, and one vectorised search serves all the lines up to the next one.
type seeker struct{ next int }

func (s *seeker) seek(text string, from int, b byte) int {
	if s.next <= from {
		s.advance(text, from, b)
	}
	return s.next
}

func (s *seeker) advance(text string, from int, b byte) {
	s.next = len(text)
	if i := strings.IndexByte(text[from:], b); i >= 0 {
		s.next = from + i
	}
}

func newScanner(text string) scanner {
	// Google skips even the first one or two bytes of a byte order mark.
	const bom = "\xEF\xBB\xBF"
	pos := 0
	for pos < len(bom) && pos < len(text) && text[pos] == bom[pos] {
		pos++
	}
	return scanner{text: text, pos: pos}
}

// scan moves s.line to the next line and reports whether there is one.
func (s *scanner) scan() bool {
	text, start := s.text, s.pos
	if start >= len(text) {
		return false
	}
	end := min(s.lf.seek(text, start, '\n'), s.cr.seek(text, start, '\r'))
	s.pos = end + 1
	if s.pos < len(text) && text[end] == '\r' && text[s.pos] == '\n' {
		s.pos++
	}
	read := min(end, start+MaxLineLength, s.hash.seek(text, start, '#'), s.nul.seek(text, start, 0))

	s.line.Number++
	s.line.Offset = start
	s.line.Text = text[start:end]
	s.line.interpret(text[start:read])
	return true
}

func (l *Line) interpret(content string) {
	l.NoColon = false
	// Four real lines in five start exactly so.
	if value, ok := strings.CutPrefix(content, "Disallow:"); ok {
		l.Kind, l.Key, l.Value = Disallow, "Disallow", trim(value)
		return
	}
	content = trim(content)
	l.Kind, l.Key, l.Value = Blank, "", ""
	if content == "" {
		return
	}
	key, value, found := strings.Cut(content, ":")
	if !found {
		if gap := firstGap(content); gap < len(content) {
			key, value = content[:gap], strings.TrimLeft(content[gap:], " \t")
			found = firstGap(value) == len(value)
			l.NoColon = found
		}
	}
	if key = trim(key); !found || key == "" {
		l.Kind = Invalid
		return
	}
	l.Kind, l.Key, l.Value = kindOf(key), key, trim(value)
}

// firstGap returns where the first space or tab is, or the length of s.
func firstGap(s string) (i int) {
	for i < len(s) && s[i] != ' ' && s[i] != '\t' {
		i++
	}
	return i
}

// spellings are the keys that Google accepts, each as a prefix, in any case.
var spellings = []struct {
	prefix string
	kind   Kind
}{
	{"user-agent", UserAgent}, {"allow", Allow}, {"disallow", Disallow}, {"sitemap", Sitemap},
	{"useragent", UserAgent}, {"user agent", UserAgent}, {"site-map", Sitemap},
	{"dissallow", Disallow}, {"dissalow", Disallow}, {"disalow", Disallow}, {"diasllow", Disallow}, {"disallaw", Disallow},
}

func kindOf(key string) Kind {
	const lowerCase = 0x20
	for _, s := range spellings {
		if n := len(s.prefix); len(key) >= n && key[0]|lowerCase == s.prefix[0] && strings.EqualFold(key[:n], s.prefix) {
			return s.kind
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
