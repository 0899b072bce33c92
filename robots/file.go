package robots

import (
	"iter"
	"strings"
	"sync"
)

// MaxSize is how many bytes of a file crawlers read (RFC 9309, section 2.5).
const MaxSize = 512_000

// File is a parsed robots.txt.
type File struct {
	text     string
	groups   []Group
	sitemaps []Line
	fused    bool

	directory deferred[directory]
	split     struct {
		once sync.Once
		file *File
	}
}

// Group is a run of User-agent lines and the rules that follow it.
type Group struct {
	Names []Name
	Rules []Rule // in file order, without those that have an empty pattern

	// LastLine is the number of its last User-agent, Allow or Disallow line.
	LastLine int
	// Closed is whether an Allow or Disallow line, even an empty one, ends the
	// run. If not, a User-agent line added below would join this group.
	Closed bool
	// FusedAt is the number of the first line, such as a Crawl-delay, that
	// stands between two of its User-agent lines, or 0. See [File.SplitReading].
	FusedAt int
}

// Line returns the number of the group's first User-agent line.
func (g *Group) Line() int { return g.Names[0].Line }

// Parse reads the first [MaxSize] bytes of text. The result points into text.
func Parse(text string) *File { return parse(text, false) }

func parse(text string, splitRuns bool) *File {
	f := &File{text: text}
	text = text[:min(len(text), MaxSize)]

	// All groups share one array of rules, sized once for the usual case.
	rules := make([]Rule, 0, min(strings.Count(text, "\n"), len(text)/len("allow:/\n"))+1)
	var (
		names                []Name
		group                *Group
		firstName, firstRule int
		interruption         int // a line since the last User-agent line that ends a run for some crawlers
	)
	for s := newScanner(text); s.scan(); {
		switch line := &s.line; line.Kind {
		case UserAgent:
			if group == nil || group.Closed || splitRuns && interruption > 0 {
				f.groups = append(f.groups, Group{})
				group, firstName, firstRule = &f.groups[len(f.groups)-1], len(names), len(rules)
			} else if interruption > 0 && group.FusedAt == 0 {
				group.FusedAt, f.fused = interruption, true
			}
			names = append(names, parseName(line.Value, line.Number))
			group.Names, group.LastLine, interruption = names[firstName:len(names):len(names)], line.Number, 0
		case Allow, Disallow:
			if group != nil {
				rules = appendRule(rules, line.Kind == Allow, line.Value, line.Number)
				group.Rules, group.LastLine, group.Closed = rules[firstRule:len(rules):len(rules)], line.Number, true
			}
		case Sitemap:
			f.sitemaps = append(f.sitemaps, *line)
			interruption = line.Number
		case Other:
			interruption = line.Number
		case Blank, Invalid:
		}
	}
	return f
}

// SplitReading returns the file as Bing and Yandex were seen to read it: any
// other directive, such as Crawl-delay, ends a run of User-agent lines. It
// returns f itself where that makes no difference to the groups.
func (f *File) SplitReading() *File {
	if !f.fused {
		return f
	}
	f.split.once.Do(func() { f.split.file = parse(f.text, true) })
	return f.split.file
}

// Text returns all that was given to Parse, including what lies past MaxSize.
func (f *File) Text() string { return f.text }

// Groups returns the groups in file order. The caller must not change them.
func (f *File) Groups() []Group { return f.groups }

// Sitemaps returns the Sitemap lines. The caller must not change them.
func (f *File) Sitemaps() []Line { return f.sitemaps }

// Lines yields the lines that crawlers read.
func (f *File) Lines() iter.Seq[Line] { return Lines(f.text[:min(len(f.text), MaxSize)]) }

// Lines yields every line of text, whatever its size.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for s := newScanner(text); s.scan(); {
			if !yield(s.line) {
				return
			}
		}
	}
}
