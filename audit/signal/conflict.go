package signal

import "strings"

// Conflict is a use that one line allows and another forbids, for the same crawler and path. They may be one line.
type Conflict struct {
	Use                  Use
	Allowing, Forbidding int // the numbers of the lines
}

// maxComparisons bounds the work on a file whose groups have very many names and very many signals.
const maxComparisons = 100_000

// Conflicts returns each conflict under the number of its later line.
func Conflicts(signals []Line) map[int]Conflict {
	type statement struct {
		agent, path string
		Preference
	}
	firstLines := map[statement]int{}
	conflicts := map[int]Conflict{}
	comparisons := 0
	for _, line := range signals {
		for _, preference := range line.Preferences {
			comparisons += len(line.Group.Names)
			if comparisons > maxComparisons {
				return conflicts
			}
			for _, name := range line.Group.Names {
				said := statement{agent: strings.ToLower(name.Whole), path: line.Path, Preference: preference}
				if firstLines[said] == 0 {
					firstLines[said] = line.Number
				}
				opposite := said
				opposite.Allowed = !said.Allowed
				if earlier := firstLines[opposite]; earlier != 0 {
					conflicts[line.Number] = newConflict(preference, line.Number, earlier)
				}
			}
		}
	}
	return conflicts
}

func newConflict(preference Preference, line, otherLine int) Conflict {
	if preference.Allowed {
		return Conflict{Use: preference.Use, Allowing: line, Forbidding: otherLine}
	}
	return Conflict{Use: preference.Use, Allowing: otherLine, Forbidding: line}
}
