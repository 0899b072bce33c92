package repair

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Apply inserts the edits' lines, with the line ends that the text already uses.
func Apply(text string, edits []Edit) string {
	newline := "\n"
	if i := strings.IndexAny(text, "\r\n"); i >= 0 && text[i] == '\r' {
		if newline = "\r"; strings.HasPrefix(text[i:], "\r\n") {
			newline = "\r\n"
		}
	}
	inserts := map[int]string{}
	for _, edit := range edits {
		if edit.After > 0 {
			inserts[edit.After] += newline + strings.Join(edit.Lines, newline)
		}
	}
	var out strings.Builder
	out.Grow(len(text) + 64*len(edits))
	done := 0
	for line := range robots.Lines(text) {
		if insert, ok := inserts[line.Number]; ok {
			end := line.Offset + len(line.Text)
			out.WriteString(text[done:end] + insert)
			done = end
		}
	}
	out.WriteString(text[done:])

	for _, edit := range edits {
		if edit.After == 0 {
			for out.Len() > 0 && !strings.HasSuffix(out.String(), newline+newline) {
				out.WriteString(newline)
			}
			out.WriteString(strings.Join(edit.Lines, newline) + newline)
		}
	}
	return out.String()
}

// Describe tells a person how to make the edits by hand, in at most limit lines
// of robots.txt, and reports whether that was all of them.
func Describe(edits []Edit, limit int) (text string, whole bool) {
	var out []string
	for _, edit := range edits {
		if limit -= len(edit.Lines); limit < 0 {
			break
		}
		if edit.After > 0 {
			out = append(out, fmt.Sprintf("After line %d, add:", edit.After))
		} else {
			out = append(out, "At the end of the file, add:")
		}
		for _, line := range edit.Lines {
			out = append(out, "  "+words.Visible(line))
		}
	}
	return strings.Join(out, "\n"), limit >= 0
}

// DropSitemaps removes the Sitemap lines.
func DropSitemaps(text string) string {
	var out strings.Builder
	rest, done := text, 0
	for _, line := range robots.Parse(text).Sitemaps() {
		out.WriteString(text[done:line.Offset])
		rest = strings.TrimPrefix(strings.TrimPrefix(text[line.Offset+len(line.Text):], "\r"), "\n")
		done = len(text) - len(rest)
	}
	return out.String() + rest
}
