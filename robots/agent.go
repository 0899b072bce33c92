package robots

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/robots/internal/catalogue"
)

// Agent is a crawler, as far as robots.txt can tell crawlers apart. The zero
// Agent stands for every crawler that a file does not name.
type Agent struct {
	// Tokens are the names it answers to, most specific first. It obeys the
	// groups of the first one that the file names, and no others. A version,
	// as in "Googlebot/2.1", is ignored.
	Tokens []string
	// IgnoresWildcard is set for a crawler that never falls back to "*".
	IgnoresWildcard bool
}

// ParseAgent returns the crawler with this User-Agent header or this name.
//
// A known crawler gets the behaviour that its operator documents. For example,
// Googlebot-Image falls back to the group of Googlebot, and AdsBot-Google
// ignores "*". Any other crawler obeys its own group, or else "*". A common
// browser gives the zero Agent. A rare one is read as an unknown crawler.
func ParseAgent(userAgent string) Agent {
	name := crawlerName(userAgent)
	if name == "" || name == Wildcard {
		return Agent{}
	}
	i, known := catalogue.Index(name)
	if !known {
		return Agent{Tokens: []string{name}}
	}
	entry := catalogue.Entries()[i]
	return Agent{Tokens: slices.Clone(entry.Tokens), IgnoresWildcard: entry.IgnoresWildcard}
}

// NewAgent returns an agent that tries the tokens in turn and then "*".
// With no tokens, it stands for every crawler that a file does not name.
//
// A bare name, such as "Googlebot-Image", stands for that name only, so that
// the caller can choose the fallbacks. A name with a version, or a full
// User-Agent header, is read by [ParseAgent].
func NewAgent(tokens ...string) Agent {
	// The usual case needs no allocation.
	if len(tokens) == 1 && isBareName(tokens[0]) {
		return Agent{Tokens: tokens}
	}
	var agent Agent
	for _, token := range tokens {
		if isBareName(token) {
			agent.Tokens = append(agent.Tokens, token)
			continue
		}
		parsed := ParseAgent(token)
		agent.Tokens = append(agent.Tokens, parsed.Tokens...)
		agent.IgnoresWildcard = agent.IgnoresWildcard || parsed.IgnoresWildcard
	}
	return agent
}

// String returns the agent's own token, or "*".
func (a Agent) String() string {
	if len(a.Tokens) == 0 {
		return Wildcard
	}
	return a.Tokens[0]
}

// isBareName reports whether s has no version, comment or outer white space.
// This is true of every [Name.Token] and [Name.Whole].
func isBareName(s string) bool {
	for i := range len(s) {
		if isNameDelimiter[s[i]] {
			return false
		}
	}
	return len(trim(s)) == len(s)
}

// bareName returns a bare name unchanged, and otherwise the crawler's name in s.
func bareName(s string) string {
	if isBareName(s) {
		return s
	}
	return crawlerName(s)
}
