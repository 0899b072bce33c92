package view

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// PostureWords are the words for a posture, in the order in which charts show them.
var PostureWords = []string{"Open", "Mixed", "Blocked", "Unknown"}

// StanceOf returns the site's stance on one of the [result.Purposes]. Its posture is nil if the rules are unknown.
func StanceOf(site *result.Site, purpose int) result.Stance {
	if site.AI == nil {
		return result.Stance{}
	}
	return *site.AI.Stances()[purpose]
}

// PostureWord returns one of the [PostureWords]. The posture may be nil.
func PostureWord(posture *result.Posture) string {
	if posture == nil {
		return "Unknown"
	}
	return words.Capital(string(posture.State))
}

// PostureText names the crawlers, with a line for each kind of access. The posture may be nil.
func PostureText(posture *result.Posture) string {
	switch {
	case posture == nil:
		return ""
	case posture.State == result.PostureOpen:
		return "Open to all " + words.Number(len(posture.Open))
	}
	var lines []string
	add := func(heading string, names []string) {
		if len(names) > 0 {
			lines = append(lines, heading+": "+strings.Join(names, ", "))
		}
	}
	isLimited := func(name string) bool { return slices.Contains(posture.Limited, name) }
	add("Blocked", posture.Blocked)
	add("Only some pages", posture.Limited)
	add("Open", slices.DeleteFunc(slices.Clone(posture.Open), isLimited))
	add("Unknown", posture.Unknown)
	// The exceptions are what a reader looks for.
	slices.SortStableFunc(lines, func(a, b string) int { return len(a) - len(b) })
	return strings.Join(lines, "\n")
}

// SignalsText has a line for each of the site's signals.
func SignalsText(site *result.Site) string {
	if site.AI == nil {
		return ""
	}
	return strings.Join(site.AI.Signals, "\n")
}

// CountPostures returns how many sites have each of the [PostureWords] for a purpose.
func (v *Report) CountPostures(purpose int) []int {
	counts := make([]int, len(PostureWords))
	for i := range v.Sites {
		word := PostureWord(StanceOf(&v.Sites[i], purpose).Posture)
		counts[slices.Index(PostureWords, word)]++
	}
	return counts
}
