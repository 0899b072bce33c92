package sheet

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// Characters that people type between and around the values in one cell.
const (
	siteSeparators   = " ,;|，；、"
	policySeparators = ",;|+，；、"
	quotationMarks   = `"'“”‘’`
)

func isSiteCell(cell string) bool {
	// Most other cells end here, which is much faster than parsing them.
	if !strings.ContainsAny(cell, ".:。．") && !strings.Contains(strings.ToLower(cell), "localhost") {
		return false
	}
	sites, err := parseSites(cell)
	return err == nil && len(sites) > 0
}

// parseSites returns the sites in a cell, and the error for the first part that is not a site.
func parseSites(cell string) (sites []Entry, firstErr error) {
	cell, _, _ = strings.Cut(cell, " #") // the rest is a comment
	for _, part := range splitAtAny(cell, siteSeparators) {
		site, path, err := origin.Parse(strings.Trim(part, quotationMarks))
		if err == nil && isPlainWord(part, site) {
			err = &origin.NotASiteError{Text: cell}
		}
		if err == nil {
			sites = append(sites, Entry{Origin: site, Path: path})
			continue
		}
		if isConjunction(part) || continuesPath(part, sites) {
			continue
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return sites, firstErr
}

// isPlainWord is true for a word such as "TBD". It is a valid host name, but
// in a list it is much more often a note.
func isPlainWord(text string, site origin.Origin) bool {
	hasDot := strings.Contains(site.Host, ".")
	hasSchemeOrPort := strings.Contains(text, ":")
	return !hasDot && !hasSchemeOrPort && site.Host != "localhost"
}

func isConjunction(part string) bool { return part == "/" || part == "&" || part == "and" }

// continuesPath reports whether the part seems to be the rest of the previous
// URL, which had a comma or a space in its path.
func continuesPath(part string, previous []Entry) bool {
	followsPath := len(previous) > 0 && len(previous[len(previous)-1].Path) > len("/")
	return followsPath && !strings.Contains(part, ".")
}

func parsePolicies(cell string) []string {
	policies := splitAtAny(cell, policySeparators)
	for i, policy := range policies {
		policies[i] = strings.TrimSpace(policy)
	}
	return policies
}

// splitAtAny returns the parts of the text between separators, without the empty ones.
func splitAtAny(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}
