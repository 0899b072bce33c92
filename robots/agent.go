package robots

import "strings"

// Wildcard is the name of the group for crawlers that have none of their own.
const Wildcard = "*"

// Agent is a crawler, as far as robots.txt can tell crawlers apart.
type Agent struct {
	// Tokens are the names it answers to, most specific first. It obeys the
	// groups of the first one that the file names, and no others.
	Tokens []string
	// IgnoresWildcard is set for a crawler that never falls back to "*".
	IgnoresWildcard bool
}

// NewAgent returns an agent that tries the tokens in turn and then "*".
// With no tokens, it stands for every crawler that a file does not name.
func NewAgent(tokens ...string) Agent { return Agent{Tokens: tokens} }

// String returns the agent's own token, or "*".
func (a Agent) String() string {
	if len(a.Tokens) == 0 {
		return Wildcard
	}
	return a.Tokens[0]
}

// Name is whom a User-agent line addresses.
type Name struct {
	// Token is Google's reading: "*", or the leading letters, hyphens and
	// underscores. That shortens MJ12bot to "MJ" and 360Spider to nothing.
	Token string
	// Whole keeps digits, dots and spaces, up to a version or a list. It is
	// empty when the line names nobody.
	Whole string
	Line  int
}

// ParseName reads the value of a User-agent line.
func ParseName(value string) Name { return parseName(value, 0) }

func parseName(value string, line int) Name {
	if strings.HasPrefix(value, Wildcard) && (len(value) == 1 || isSpace(value[1])) {
		return Name{Token: Wildcard, Whole: Wildcard, Line: line}
	}
	token := 0
	for token < len(value) && isTokenByte(value[token]) {
		token++
	}
	whole := token
	for whole < len(value) && ' ' <= value[whole] && value[whole] <= '~' && strings.IndexByte("/,;:(*", value[whole]) < 0 {
		whole++
	}
	return Name{Token: value[:token], Whole: trim(value[:whole]), Line: line}
}

func isTokenByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '-' || b == '_'
}

// Is reports whether the line addresses the crawler with this token.
func (n Name) Is(token string) bool {
	return token != "" && (len(token) == len(n.Token) && strings.EqualFold(token, n.Token) ||
		len(token) == len(n.Whole) && strings.EqualFold(token, n.Whole))
}
