package robots

import (
	"errors"
	"fmt"
)

// ErrBadPattern means that a [Region] has a pattern that does not start with "/"
// or "*" and is not a full URL. An answer about such a region proves nothing.
var ErrBadPattern = errors.New(`a pattern must start with "/" or "*", or be a full URL`)

// Region is the URLs that match every pattern of Match and none of Except.
// The patterns go through [NormalizePattern]. The zero Region is every URL.
type Region struct {
	Match  []string
	Except []string
}

// Has reports whether a URL, or a path with its query, lies in the region.
func (r Region) Has(url string) bool {
	path := Path(url)
	for _, pattern := range r.Match {
		if !match(NormalizePattern(pattern), path) {
			return false
		}
	}
	return !matchAny(normalizePatterns(r.Except), path)
}

// Validate returns an error that wraps [ErrBadPattern] if a pattern can match
// nothing, as "private" without a slash, or if an exception is empty and so
// removes every URL. A [Prover] does this check itself.
func (r Region) Validate() error {
	for _, pattern := range r.Match {
		if pattern != "" && !isValidPattern(pattern) {
			return fmt.Errorf("%q: %w", pattern, ErrBadPattern)
		}
	}
	for _, pattern := range r.Except {
		if !isValidPattern(pattern) {
			return fmt.Errorf("%q: %w", pattern, ErrBadPattern)
		}
	}
	return nil
}

func isValidPattern(pattern string) bool { return startsLikePath(pattern) || isFullURL(pattern) }

func (r Region) normalized() Region {
	return Region{Match: normalizePatterns(r.Match), Except: normalizePatterns(r.Except)}
}

// prefix returns what every URL in a normalized region starts with.
func (r Region) prefix() string {
	longest := ""
	for _, pattern := range r.Match {
		if prefix := literalPrefix(pattern); len(prefix) > len(longest) {
			longest = prefix
		}
	}
	return longest
}

func normalizePatterns(patterns []string) []string {
	normalized := make([]string, len(patterns))
	for i, pattern := range patterns {
		normalized[i] = NormalizePattern(pattern)
	}
	return normalized
}

func matchAny(patterns []string, path string) bool {
	for _, pattern := range patterns {
		if match(pattern, path) {
			return true
		}
	}
	return false
}
