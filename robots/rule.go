package robots

import "strings"

// Rule is an Allow or Disallow line with a pattern.
type Rule struct {
	// Pattern is percent-encoded, except that a space or control character from
	// a file stays as it is. Google does the same, so such a rule matches nothing.
	Pattern string
	Line    int32 // counted from 1; 0 if the rule is not from a file
	Allow   bool
	// Implied marks the rule that Google derives from "Allow: /d/index.html",
	// which also opens "/d/". It has the line of the rule it comes from.
	Implied bool
}

// appendRule appends the rules that an Allow or Disallow line gives: none, one or two.
func appendRule(rules []Rule, allow bool, value string, line int) []Rule {
	if value == "" {
		return rules
	}
	pattern := escape(value, keepControls)
	rules = append(rules, Rule{Pattern: pattern, Line: int32(line), Allow: allow})
	if !allow {
		return rules
	}
	if folder, ok := folderOfIndexPage(pattern); ok {
		rules = append(rules, Rule{Pattern: folder + "$", Line: int32(line), Allow: true, Implied: true})
	}
	return rules
}

// folderOfIndexPage returns "/d/" for a pattern such as "/d/index.html".
func folderOfIndexPage(pattern string) (folder string, ok bool) {
	parent, name, hasSlash := strings.CutLast(pattern, "/")
	if !hasSlash || !strings.HasPrefix(name, "index.htm") {
		return "", false
	}
	return parent + "/", true
}

// String returns the rule as a line of robots.txt.
func (r Rule) String() string {
	if r.Allow {
		return "Allow: " + r.Pattern
	}
	return "Disallow: " + r.Pattern
}

// CanMatch reports whether the rule matches any request at all. It does not if its
// pattern has a raw space, or starts with neither "/" nor "*", as a full URL does.
// Check this before you put the pattern in a [Region], which would correct it.
func (r Rule) CanMatch() bool { return startsLikePath(r.Pattern) && isEscaped(r.Pattern) }

// Matches reports whether the rule matches a URL, or a path with its query.
func (r Rule) Matches(url string) bool { return match(r.Pattern, Path(url)) }

// Within is like [Contains](pattern, r.Pattern), but reads the rule as a crawler does.
func (r Rule) Within(pattern string) bool { return contains(NormalizePattern(pattern), r.Pattern) }

// Allows reports whether a URL decided by r is allowed. A nil rule stands for
// "no rule matches", which allows.
func (r *Rule) Allows() bool { return r == nil || r.Allow }

// Outranks reports whether r wins over other where both match: the longer
// pattern wins, then Allow, then the earlier line. Any rule outranks nil.
func (r *Rule) Outranks(other *Rule) bool {
	switch {
	case r == nil || other == nil:
		return r != nil
	case len(r.Pattern) != len(other.Pattern):
		return len(r.Pattern) > len(other.Pattern)
	case r.Allow != other.Allow:
		return r.Allow
	}
	return r.Line < other.Line
}
