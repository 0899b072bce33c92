package repair

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Edit changes one place in a file.
type Edit struct {
	Line   int      // of the original file, or 0 for its end
	Remove bool     // whether that line goes
	Add    []string // the lines that follow it
}

// endOfFile is the Edit.Line of lines that go at the end.
const endOfFile = 0

// Revision is a file before and after some edits.
type Revision struct {
	Before, After string

	// steps are the places where the two texts are in step. Without any, all of Before is replaced.
	steps []offsets
}

// offsets is one place in both texts of a revision, in bytes.
type offsets struct{ before, after int }

// Apply makes the edits, with the line ends that the text already uses.
func Apply(text string, edits []Edit) Revision {
	var atEnd []Edit
	byLine := map[int]Edit{}
	for _, edit := range edits {
		if edit.Line == endOfFile {
			atEnd = append(atEnd, edit)
			continue
		}
		merged := byLine[edit.Line]
		merged.Remove = merged.Remove || edit.Remove
		merged.Add = append(merged.Add, edit.Add...)
		byLine[edit.Line] = merged
	}

	e := editor{text: text, newline: firstLineEnd(text)}
	e.out.Grow(len(text))
	for line := range robots.Lines(text) {
		if len(byLine) == 0 {
			break
		}
		if edit, found := byLine[line.Number]; found {
			e.editLine(line, edit)
			delete(byLine, line.Number)
		}
	}
	e.copyUpTo(len(text))
	for _, edit := range atEnd {
		e.appendParagraph(edit.Add)
	}
	return Revision{Before: text, After: e.out.String(), steps: e.steps}
}

// editor writes an edited copy of a text, from its start to its end.
type editor struct {
	text    string
	newline string // for lines that follow no line end

	read  int // the bytes of text that are done
	out   strings.Builder
	steps []offsets
}

func (e *editor) copyUpTo(offset int) {
	e.out.WriteString(e.text[e.read:offset])
	e.skipTo(offset)
}

func (e *editor) skipTo(offset int) {
	e.read = offset
	e.steps = append(e.steps, offsets{before: offset, after: e.out.Len()})
}

func (e *editor) editLine(line robots.Line, edit Edit) {
	textEnd := line.Offset + len(line.Text)
	lineEnd := lineEndAt(e.text[textEnd:])
	next := textEnd + len(lineEnd)

	e.copyUpTo(line.Offset)
	if !edit.Remove {
		e.copyUpTo(next)
	}
	for i, added := range edit.Add {
		followsLastLine := lineEnd == "" && (i > 0 || !edit.Remove)
		if followsLastLine {
			e.out.WriteString(e.newline)
		}
		e.out.WriteString(added + lineEnd)
	}
	e.skipTo(next)
}

// appendParagraph adds lines at the end, with a blank line above them.
func (e *editor) appendParagraph(lines []string) {
	for e.out.Len() > 0 && !endsInBlankLine(e.out.String()) {
		e.out.WriteString(e.newline)
	}
	for _, line := range lines {
		e.out.WriteString(line + e.newline)
	}
}

func endsInBlankLine(text string) bool {
	text = strings.TrimSuffix(text, "\n")
	text = strings.TrimSuffix(text, "\r")
	return strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
}

// firstLineEnd returns the first line end in the text, or "\n" if it has none.
func firstLineEnd(text string) string {
	i := strings.IndexAny(text, "\r\n")
	if i < 0 {
		return "\n"
	}
	return lineEndAt(text[i:])
}

// lineEndAt returns the line end that the text starts with, if any.
func lineEndAt(text string) string {
	for _, lineEnd := range [...]string{"\n", "\r\n", "\r"} {
		if strings.HasPrefix(text, lineEnd) {
			return lineEnd
		}
	}
	return ""
}
