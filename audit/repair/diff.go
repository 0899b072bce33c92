package repair

import (
	"fmt"
	"slices"
	"strings"
)

// This file writes a revision as a unified diff. A diff library would search for the changes, which
// are known here, and would not let the caller leave out context that cannot be shown.
//
// As for the patch program, only "\n" ends a line. A "\r" is a part of its line.

// UsualContext is how many unchanged lines a diff normally shows on each side of a change.
const UsualContext = 3

// change is a run of whole lines that differs between the two texts.
type change struct{ start, end offsets }

// Diff returns the unified diff of the named file, with so many lines of context. It is empty if nothing changed.
func (r Revision) Diff(name string, context int) string {
	changes := r.changes()
	if len(changes) == 0 {
		return ""
	}
	w := diffWriter{Revision: r, context: context}
	w.out.WriteString("--- " + name + "\n+++ " + name + "\n")
	for len(changes) > 0 {
		count := w.countInHunk(changes)
		w.writeHunk(changes[:count])
		changes = changes[count:]
	}
	return w.out.String()
}

// changes compares the texts between each two steps, after widening what differs to whole lines.
func (r Revision) changes() []change {
	end := offsets{before: len(r.Before), after: len(r.After)}
	var changes []change
	var start offsets
	for _, step := range slices.Concat(r.steps, []offsets{end}) {
		start = r.skipEqualLines(start, step)
		isBetweenLines := startsLine(r.Before, step.before) && startsLine(r.After, step.after)
		if !isBetweenLines && step != end {
			continue
		}
		if r.Before[start.before:step.before] != r.After[start.after:step.after] {
			changes = append(changes, change{start: start, end: step})
		}
		start = step
	}
	return changes
}

// skipEqualLines moves start past the whole lines before end, if the texts are equal up to there.
func (r Revision) skipEqualLines(start, end offsets) offsets {
	text := r.Before[start.before:end.before]
	if text != r.After[start.after:end.after] {
		return start
	}
	length := strings.LastIndexByte(text, '\n') + 1
	return offsets{before: start.before + length, after: start.after + length}
}

func startsLine(text string, offset int) bool { return offset == 0 || text[offset-1] == '\n' }

// diffWriter writes hunks in the order of the file.
type diffWriter struct {
	Revision
	context int
	out     strings.Builder

	counted    int // the bytes of Before whose lines are in linesAbove
	linesAbove int
	growth     int // the lines that the hunks so far add, less those that they remove
}

// countInHunk returns how many of the changes are so close to the first that they share their context.
func (w *diffWriter) countInHunk(changes []change) int {
	count := 1
	for count < len(changes) {
		between := w.Before[changes[count-1].end.before:changes[count].start.before]
		if countLines(between) > 2*w.context {
			break
		}
		count++
	}
	return count
}

func (w *diffWriter) writeHunk(changes []change) {
	first := changes[0].start
	last := changes[len(changes)-1].end
	above := lastLines(w.Before[:first.before], w.context)
	below := firstLines(w.Before[last.before:], w.context)
	contextLines := countLines(above) + countLines(below)
	oldLines := contextLines + countLines(w.Before[first.before:last.before])
	newLines := contextLines + countLines(w.After[first.after:last.after])

	position := first.before - len(above)
	w.linesAbove += countLines(w.Before[w.counted:position])
	w.counted = position
	fmt.Fprintf(
		&w.out,
		"@@ -%s +%s @@\n",
		lineRange(w.linesAbove, oldLines),
		lineRange(w.linesAbove+w.growth, newLines),
	)
	w.growth += newLines - oldLines

	for _, c := range changes {
		w.writeLines(' ', w.Before[position:c.start.before])
		w.writeLines('-', w.Before[c.start.before:c.end.before])
		w.writeLines('+', w.After[c.start.after:c.end.after])
		position = c.end.before
	}
	w.writeLines(' ', below)
}

func (w *diffWriter) writeLines(mark byte, text string) {
	for line := range strings.Lines(text) {
		w.out.WriteByte(mark)
		w.out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			w.out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// lineRange gives a range by its first line. An empty range is given by the line above it.
func lineRange(linesAbove, count int) string {
	return fmt.Sprintf("%d,%d", linesAbove+min(count, 1), count)
}

func countLines(text string) int {
	count := strings.Count(text, "\n")
	if !startsLine(text, len(text)) {
		count++
	}
	return count
}

func firstLines(text string, count int) string {
	rest := text
	for range count {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return text[:len(text)-len(rest)]
}

// lastLines takes a text of whole lines.
func lastLines(text string, count int) string {
	start := len(text)
	for ; count > 0 && start > 0; count-- {
		start = strings.LastIndexByte(text[:start-1], '\n') + 1
	}
	return text[start:]
}
