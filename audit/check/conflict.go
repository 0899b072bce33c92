package check

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// The characters of Git's conflict markers.
const (
	oursMarker   = '<'
	baseMarker   = '|'
	theirsMarker = '='
	endMarker    = '>'
)

// conflictMarker returns the character of which the line is a marker, or 0.
func conflictMarker(text string) byte {
	const length = 7
	if len(text) < length {
		return 0
	}
	switch c := text[0]; c {
	case oursMarker, baseMarker, theirsMarker, endMarker:
		marker, _, _ := strings.Cut(text, " ")
		if marker == strings.Repeat(string(c), length) {
			return c
		}
	}
	return 0
}

// hasConflict reports whether the file has a marker that is not also used as decoration, as "=======" is.
func hasConflict(file *robots.File) bool {
	for line := range file.Lines() {
		if marker := conflictMarker(line.Text); marker == oursMarker || marker == endMarker {
			return true
		}
	}
	return false
}

// resolveConflicts returns the file with only the side that starts at this marker.
func resolveConflicts(file *robots.File, side byte) *robots.File {
	var out strings.Builder
	current := byte(endMarker)
	for line := range file.Lines() {
		if marker := conflictMarker(line.Text); marker != 0 {
			current = marker
		} else if current == side || current == endMarker {
			out.WriteString(line.Text + "\n")
		}
	}
	return robots.Parse(out.String())
}
