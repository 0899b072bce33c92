package check

import (
	"slices"
	"sync"

	"github.com/robotsaudit/robotsaudit/robots"
)

// A cause is a garbling, and all the lines of one file that it spoils.
type cause struct {
	*garbling
	lines []*garbledLine
}

// causes are a file's garblings, in the order of their first lines.
type causes struct {
	list   []*cause
	byLine map[int]*cause
}

func findCauses(file *robots.File) *causes {
	found := &causes{}
	if file == nil || IsHTML(file.Text()) || IsUTF16(file.Text()) {
		return found
	}
	isInConflict := sync.OnceValue(func() bool { return hasConflict(file) })
	for line := range file.Lines() {
		if conflictMarker(line.Text) != 0 && isInConflict() {
			found.add(&garbledLine{Line: line, by: mergeConflict, cause: "the file has an unresolved merge conflict"})
		} else if garbled := ungarble(line); garbled != nil {
			found.add(garbled)
		}
	}
	return found
}

func (cs *causes) add(line *garbledLine) {
	i := slices.IndexFunc(cs.list, func(c *cause) bool { return c.garbling == line.by })
	if i < 0 {
		i = len(cs.list)
		cs.list = append(cs.list, &cause{garbling: line.by})
	}
	if cs.byLine == nil {
		cs.byLine = map[int]*cause{}
	}
	cs.list[i].lines = append(cs.list[i].lines, line)
	cs.byLine[line.Number] = cs.list[i]
}

// check returns the check that reports all of the cause's lines: the one for the kind of the first.
func (c *cause) check() *Check {
	switch first := c.lines[0]; {
	case c.garbling == wideCharacters && first.Key != first.Kind.Directive():
		return invalidLine
	case first.Kind == robots.UserAgent:
		return invalidAgent
	case isRule(first.Line):
		return invalidPath
	}
	return invalidLine
}

func (c *cause) lineAt(number int) *garbledLine {
	i, found := slices.BinarySearchFunc(c.lines, number, func(line *garbledLine, n int) int { return line.Number - n })
	if !found {
		return nil
	}
	return c.lines[i]
}

// finding reports one of the cause's lines. Of a conflict's markers, only the first is reported.
func (c *cause) finding(in *intent, line *garbledLine) *Finding {
	if c.garbling != mergeConflict {
		return in.mistake(line.Line, line.cause, c.fix).withFound(c.found)
	}
	if line != c.lines[0] {
		return nil
	}
	both := effect{clause: "Crawlers obey the lines of two versions at once"}
	return both.finding(line.cause, line.Number).withFound(c.found).withFix(c.fix)
}

// repairs returns what the file may be without the cause.
func (c *cause) repairs(in *intent) []*robots.File {
	if c.garbling == mergeConflict {
		return []*robots.File{resolveConflicts(in.file, oursMarker), resolveConflicts(in.file, theirsMarker)}
	}
	return []*robots.File{in.correcting(func(number int) bool { return c.lineAt(number) != nil })}
}

// reportGarbled gives a garbled line to one check, and reports whether it is one. The others would only see symptoms.
func (c *Checker) reportGarbled(runs []lineRun, line robots.Line) bool {
	cause := c.causes().byLine[line.Number]
	if cause == nil {
		return false
	}
	f := cause.finding(c.intent, cause.lineAt(line.Number))
	for i := range runs {
		if f != nil && runs[i].check == cause.check() {
			runs[i].cases.add(f.atLine(line.Number))
		}
	}
	return true
}
