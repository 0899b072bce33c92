package robots

import "strings"

// Match reports whether an escaped path starts with the pattern, in which "*"
// is any run of bytes and a final "$" is the end of the path.
//
// Strangers write both inputs, so the worst case matters. Taking each literal
// piece at its earliest place leaves the most room for the rest, so no choice
// is ever revisited.
func Match(pattern, path string) bool {
	i := 0
	for i < len(pattern) && i < len(path) && pattern[i] == path[i] && pattern[i] != '*' {
		i++
	}
	switch {
	case i == len(pattern):
		return i == 0 || pattern[i-1] != '$'
	case pattern[i] != '*':
		return pattern[i:] == "$" && i == len(path)
	}
	pattern, anchored := strings.CutSuffix(pattern[i+1:], "$")
	path = path[i:]
	for {
		star := strings.IndexByte(pattern, '*')
		switch {
		case star < 0 && anchored:
			return strings.HasSuffix(path, pattern)
		case star < 0:
			return strings.Contains(path, pattern)
		}
		at := strings.Index(path, pattern[:star])
		if at < 0 {
			return false
		}
		pattern, path = pattern[star+1:], path[at+star:]
	}
}

// mayMatch rules most patterns out by two bytes, and is small enough to inline.
func mayMatch(pattern, path string) bool {
	if len(pattern) < 4 || pattern[0] == '*' || pattern[1] == '*' {
		return true
	}
	return len(path) > 1 && pattern[1] == path[1] && (pattern[2] == '*' || len(path) > 2 && pattern[2] == path[2])
}

// Contains reports whether outer matches every path that inner does.
func Contains(outer, inner string) bool {
	if strings.HasPrefix(inner, "*") && (outer == "/" || strings.HasPrefix(outer, "/*") && strings.Trim(outer[1:], "*") == "") {
		return true // every path starts with a slash
	}
	return Match(outer, loosest(inner))
}

// literalPrefix returns what every path that matches the pattern starts with.
func literalPrefix(pattern string) string {
	if prefix, _, found := strings.Cut(pattern, "*"); found {
		return prefix
	}
	return strings.TrimSuffix(pattern, "$")
}

// glob returns the pattern in a form that must match a whole path, and in
// which no two stars are adjacent.
func glob(pattern string) string {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	if !anchored {
		pattern += "*"
	}
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	return pattern
}

// filler stands for text that no pattern spells out. It cannot occur in an
// escaped pattern, so only a star matches it.
const filler = "\xFF"

// loosest returns the pattern's most general path: any pattern that matches it
// matches every path that this pattern does.
func loosest(pattern string) string { return strings.ReplaceAll(glob(pattern), "*", filler) }
