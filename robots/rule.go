package robots

import "strings"

// Rule is an Allow or Disallow line with a pattern.
type Rule struct {
	Pattern string // percent-encoded
	Line    int32
	Allow   bool
	// Implied marks the rule that Google derives from "Allow: /d/index.html",
	// which also opens "/d/". It has the line of the rule it comes from.
	Implied bool
}

func appendRule(rules []Rule, allow bool, value string, line int) []Rule {
	if value == "" {
		return rules
	}
	rule := Rule{Pattern: escape(value, false), Line: int32(line), Allow: allow}
	rules = append(rules, rule)
	if allow {
		if slash := strings.LastIndexByte(rule.Pattern, '/'); slash >= 0 && strings.HasPrefix(rule.Pattern[slash:], "/index.htm") {
			rule.Pattern, rule.Implied = rule.Pattern[:slash+1]+"$", true
			rules = append(rules, rule)
		}
	}
	return rules
}

// String returns the rule as a line of robots.txt.
func (r Rule) String() string {
	if r.Allow {
		return "Allow: " + r.Pattern
	}
	return "Disallow: " + r.Pattern
}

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
