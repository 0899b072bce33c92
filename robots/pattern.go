package robots

import "strings"

// Match reports whether a URL or path starts with the pattern, in which "*" is
// any run of bytes and a final "$" is the end of the path. Both arguments go
// through [NormalizePattern]. For a rule of a file, use [Rule.Matches].
func Match(pattern, path string) bool {
	return match(NormalizePattern(pattern), NormalizePattern(path))
}

// Contains reports whether outer matches every path that inner does. Both go
// through [NormalizePattern]. For a rule of a file, use [Rule.Within].
func Contains(outer, inner string) bool {
	return contains(NormalizePattern(outer), NormalizePattern(inner))
}

// match is [Match] for text that is already escaped.
//
// Strangers write both inputs, so the worst case matters. Taking each literal
// piece at its earliest place leaves the most room for the rest, so no choice
// is ever revisited.
func match(pattern, path string) bool {
	i := 0
	for i < len(pattern) && i < len(path) && pattern[i] == path[i] && pattern[i] != '*' {
		i++
	}
	switch {
	case i == len(pattern):
		// A final "$" means the end of the path, so it does not match a "$" there.
		return !strings.HasSuffix(pattern, "$")
	case pattern[i] == '*':
		return matchAfterStar(pattern[i+1:], path[i:])
	default:
		return pattern[i:] == "$" && i == len(path)
	}
}

// matchAfterStar reports whether the pattern matches from any position in path.
func matchAfterStar(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	for {
		star := strings.IndexByte(pattern, '*')
		if star < 0 {
			break
		}
		literal := pattern[:star]
		start := strings.Index(path, literal)
		if start < 0 {
			return false
		}
		pattern = pattern[star+1:]
		path = path[start+len(literal):]
	}
	if anchored {
		return strings.HasSuffix(path, pattern)
	}
	return strings.Contains(path, pattern)
}

// mayMatch excludes most patterns by their two bytes after the leading slash.
// Unlike match, it is small enough for the compiler to inline.
func mayMatch(pattern, path string) bool {
	if len(pattern) < 4 || pattern[0] == '*' || pattern[1] == '*' {
		return true
	}
	if len(path) < 2 || pattern[1] != path[1] {
		return false
	}
	return pattern[2] == '*' || len(path) > 2 && pattern[2] == path[2]
}

// contains is [Contains] for patterns that are already escaped.
func contains(outer, inner string) bool {
	// Every path starts with a slash, even if inner does not say so.
	if strings.HasPrefix(inner, "*") && strings.TrimRight(outer, "*") == "/" {
		return true
	}
	return match(outer, mostGeneralPath(inner))
}

// startsLikePath reports whether the start of the pattern can match the slash
// that starts every path.
func startsLikePath(pattern string) bool {
	return strings.HasPrefix(pattern, "/") || strings.HasPrefix(pattern, "*")
}

// literalPrefix returns what every path that matches the pattern starts with.
func literalPrefix(pattern string) string {
	if prefix, _, found := strings.Cut(pattern, "*"); found {
		return prefix
	}
	return strings.TrimSuffix(pattern, "$")
}

// prefixesOverlap reports whether some path starts with both a and b.
func prefixesOverlap(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

// toGlob returns the pattern in a form that must match a whole path, and in
// which no two stars are adjacent.
func toGlob(pattern string) string {
	glob, anchored := strings.CutSuffix(pattern, "$")
	if !anchored {
		glob += "*"
	}
	for strings.Contains(glob, "**") {
		glob = strings.ReplaceAll(glob, "**", "*")
	}
	return glob
}

// placeholder stands for text that no pattern contains. It cannot occur in an
// escaped pattern, so only a star matches it.
const placeholder = "\xFF"

// mostGeneralPath returns a path with a placeholder for each star. Any pattern
// that matches it matches every path that this pattern does.
func mostGeneralPath(pattern string) string {
	return strings.ReplaceAll(toGlob(pattern), "*", placeholder)
}
