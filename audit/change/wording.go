package change

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// A file that differs from a model, such as a template, may never have been like it.
// So this file has two forms of each phrase that would say that something has happened.

// either chooses between the words for an edit and those for a difference from a model.
func (f files) either(ofEdit, ofDifference string) string {
	if f.reference == "" {
		return ofEdit
	}
	return ofDifference
}

func (f files) verb(isAllowed bool) string {
	if isAllowed {
		return f.either("gained", "can fetch")
	}
	return f.either("lost", "cannot fetch")
}

// predicate says what is so of a number of lines that were added or removed.
func (f files) predicate(effect result.Effect, lines int) string {
	difference := "not in " + f.reference
	if effect == result.Removed {
		difference = "missing"
	}
	return f.either(
		words.Plural(lines, "was ", "were ")+string(effect),
		words.Plural(lines, "is ", "are ")+difference,
	)
}

// place names the line of the second file, or else that of the first.
func (f files) place(newLine, oldLine int) string {
	if newLine > 0 {
		return fmt.Sprint("line ", newLine)
	}
	return f.either(fmt.Sprint("was line ", oldLine), fmt.Sprint("line ", oldLine, " of ", f.reference))
}
