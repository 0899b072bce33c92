package repair

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Edit inserts lines.
type Edit struct {
	After int // a line of the original file, or 0 for its end
	Lines []string
}

// endOfFile is the Edit.After of lines that go at the end.
const endOfFile = 0

// Apply inserts the edits' lines, with the line ends that the text already uses.
func Apply(text string, edits []Edit) string {
	newline := firstLineEnd(text)
	insertions := map[int]string{}
	for _, edit := range edits {
		if edit.After != endOfFile {
			insertions[edit.After] += newline + strings.Join(edit.Lines, newline)
		}
	}

	var out strings.Builder
	copied := 0
	for line := range robots.Lines(text) {
		if insertion, ok := insertions[line.Number]; ok {
			end := line.Offset + len(line.Text)
			out.WriteString(text[copied:end])
			out.WriteString(insertion)
			copied = end
		}
	}
	out.WriteString(text[copied:])

	for _, edit := range edits {
		if edit.After != endOfFile {
			continue
		}
		// A blank line separates a new group from the text above it.
		for out.Len() > 0 && !strings.HasSuffix(out.String(), newline+newline) {
			out.WriteString(newline)
		}
		out.WriteString(strings.Join(edit.Lines, newline))
		out.WriteString(newline)
	}
	return out.String()
}

// firstLineEnd returns the first line end in the text, or "\n" if it has none.
func firstLineEnd(text string) string {
	i := strings.IndexAny(text, "\r\n")
	switch {
	case i < 0 || text[i] == '\n':
		return "\n"
	case strings.HasPrefix(text[i:], "\r\n"):
		return "\r\n"
	default:
		return "\r"
	}
}

// Describe tells a person how to make the edits by hand, in at most limit lines
// of robots.txt, and reports whether that was all of them.
func Describe(edits []Edit, limit int) (text string, whole bool) {
	var out []string
	lineCount := 0
	for _, edit := range edits {
		lineCount += len(edit.Lines)
		if lineCount > limit {
			break
		}
		if edit.After == endOfFile {
			out = append(out, "At the end of the file, add:")
		} else {
			out = append(out, fmt.Sprintf("After line %d, add:", edit.After))
		}
		for _, line := range edit.Lines {
			out = append(out, "  "+words.Visible(line))
		}
	}
	return strings.Join(out, "\n"), lineCount <= limit
}

// DropSitemaps removes the Sitemap lines.
func DropSitemaps(text string) string {
	var out strings.Builder
	rest := text
	for _, line := range robots.Parse(text).Sitemaps() {
		copied := len(text) - len(rest)
		out.WriteString(text[copied:line.Offset])
		rest = text[line.Offset+len(line.Text):]
		rest = strings.TrimPrefix(rest, "\r")
		rest = strings.TrimPrefix(rest, "\n")
	}
	out.WriteString(rest)
	return out.String()
}
