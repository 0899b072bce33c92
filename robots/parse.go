package robots

import (
	"slices"
	"strings"
)

// Parse reads the first [MaxSize] bytes of text. The result points into text.
func Parse(text string) *File {
	var p parser
	return p.parse(text)
}

// parser collects lines into groups.
type parser struct {
	splitRuns bool // read as [File.SplitReading] does

	file  *File
	group *Group // the last group so far

	// All groups share these arrays, which saves allocations.
	// The last group owns them from firstName and firstRule on.
	names     []Name
	rules     []Rule
	firstName int
	firstRule int

	// otherLine is the number of the last directive, such as Crawl-delay,
	// since the last User-agent line, or 0.
	otherLine int
}

func (p *parser) parse(text string) *File {
	p.file = &File{text: text}
	text = truncate(text)
	p.rules = make([]Rule, 0, estimateRuleCount(text))

	lines := newScanner(text)
	for lines.scan() {
		line := &lines.line
		switch line.Kind {
		case UserAgent:
			p.addName(line)
		case Allow, Disallow:
			p.addRule(line)
		case Sitemap:
			p.file.sitemaps = append(p.file.sitemaps, *line)
			p.otherLine = line.Number
		case Other:
			p.otherLine = line.Number
		case Blank, Invalid:
		}
	}
	p.finishGroup()
	return p.file
}

func estimateRuleCount(text string) int {
	const shortestRule = "allow:/\n"
	return min(strings.Count(text, "\n"), len(text)/len(shortestRule)) + 1
}

func (p *parser) addName(line *Line) {
	interrupted := p.otherLine > 0
	switch {
	case p.group == nil, p.group.Closed, interrupted && p.splitRuns:
		p.startGroup()
	case interrupted && p.group.FusedAt == 0:
		p.group.FusedAt = p.otherLine
		p.file.hasFusedGroups = true
	}
	name := ParseName(line.Value)
	name.Line = line.Number
	p.names = append(p.names, name)
	p.group.LastLine = line.Number
	p.otherLine = 0
}

func (p *parser) startGroup() {
	p.finishGroup()
	p.file.groups = append(p.file.groups, Group{})
	p.group = &p.file.groups[len(p.file.groups)-1]
	p.firstName = len(p.names)
	p.firstRule = len(p.rules)
}

func (p *parser) finishGroup() {
	if p.group == nil {
		return
	}
	p.group.Names = slices.Clip(p.names[p.firstName:])
	if p.group.Closed {
		p.group.Rules = slices.Clip(p.rules[p.firstRule:])
	}
}

func (p *parser) addRule(line *Line) {
	if p.group == nil {
		return // Crawlers ignore rules above the first User-agent line.
	}
	p.rules = appendRule(p.rules, line.Kind == Allow, line.Value, line.Number)
	p.group.LastLine = line.Number
	p.group.Closed = true
}
