package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// A garbling is a way in which a tool, rather than the author, spoils lines.
// However many lines it spoils, it is one mistake with one repair.
type garbling struct {
	found string
	fix   string
}

var (
	writtenBreaks = &garbling{
		found: "A line break is written as text",
		fix: "Put a real line break in each such place. " +
			"If a script or a plugin writes the file, correct it there.",
	}
	wideCharacters = &garbling{
		found: "A line has a full-width character",
		fix:   "Switch the keyboard to English input, and type each such line again.",
	}
	gluedDirectives = &garbling{
		found: "Two directives are on one line",
		fix: "Put each directive on its own line. " +
			"If a script or a plugin joins parts of the file, end each part with a line break.",
	}
	mergeConflict = &garbling{
		found: "The file has an unresolved merge conflict",
		fix:   "Resolve the merge conflict: keep the lines that are meant, and delete the others and the markers.",
	}
)

// garbledLine is a line that a garbling has spoiled.
type garbledLine struct {
	robots.Line
	by    *garbling
	cause string   // a clause for the message
	parts []string // the lines that it was meant to be
}

// ungarble returns nil for a line that is not garbled.
func ungarble(line robots.Line) *garbledLine {
	if !mayBeGarbled(line) {
		return nil
	}
	pieces, written := splitWrittenBreaks(line.Text)
	var parts []string
	var wide rune
	for _, piece := range pieces {
		narrow, first := narrowed(piece)
		if wide == 0 {
			wide = first
		}
		parts = append(parts, splitGlued(narrow)...)
	}

	garbled := &garbledLine{Line: line, parts: parts}
	switch {
	case written != "":
		garbled.by = writtenBreaks
		garbled.cause = "the file has the text " + words.Quote(written) + " in place of a line break"
	case wide != 0:
		garbled.by = wideCharacters
		garbled.cause = describeWide(wide)
	case len(parts) > 1:
		garbled.by = gluedDirectives
		garbled.cause = describeGlued(parseLine(parts[0]), parseLine(parts[1]))
	default:
		return nil
	}
	return garbled
}

// suspectBytes start a written line break or a full-width character.
var suspectBytes = [256]bool{'\\': true, '`': true, '<': true, '&': true, 0xEF: true}

// mayBeGarbled is a cheap test that rules out nearly all lines.
func mayBeGarbled(line robots.Line) bool {
	colons := 0
	for i := range len(line.Text) {
		b := line.Text[i]
		if suspectBytes[b] && mayStartGarbling(line.Text[i:]) {
			return true
		}
		if b == ':' && !strings.HasPrefix(line.Text[i:], "://") {
			colons++
		}
	}
	return line.Kind != robots.Blank && (colons > 1 || len(line.Key) > len("Crawl-delay"))
}

// mayStartGarbling rules out most of the markup in a file that is partly a web page.
func mayStartGarbling(text string) bool {
	switch text[0] {
	case '&':
		return strings.HasPrefix(text, "&#")
	case '<':
		name := strings.TrimPrefix(text[1:], "/")
		return len(name) >= len("br") && strings.EqualFold(name[:len("br")], "br")
	}
	return true
}

// writtenBreak matches line breaks as shells, PowerShell and HTML spell them.
var writtenBreak = regexp.MustCompile(`(?:(?:\\+[rn]|\x60[rn]|(?i:</?br\s*/?>)|&#1[03];)\s*)+`)

// splitWrittenBreaks splits text where a line break is spelled out, and returns the first such spelling.
func splitWrittenBreaks(text string) (pieces []string, written string) {
	// A string that was written out as JSON keeps its quotes too.
	unquoted := strings.Trim(text, `"' `)
	start := 0
	for _, match := range writtenBreak.FindAllStringIndex(unquoted, -1) {
		// In a path such as /docs\news, the backslash is no line break.
		rest := unquoted[match[1]:]
		if rest != "" && rest[0] != '#' && !startsWithDirective(rest) {
			continue
		}
		if written == "" {
			written = writtenSpelling.FindString(unquoted[match[0]:match[1]])
		}
		pieces = append(pieces, unquoted[start:match[0]])
		start = match[1]
	}
	if start < len(unquoted) {
		pieces = append(pieces, unquoted[start:])
	}
	if written == "" || !slices.ContainsFunc(pieces, startsWithDirective) {
		return []string{text}, ""
	}
	return pieces, written
}

// writtenSpelling matches the first of several written line breaks.
var writtenSpelling = regexp.MustCompile(`^(?:<[^>]*>|.*?n|\S+)`)

// splitGlued splits text before each directive that follows another.
func splitGlued(text string) []string {
	var parts []string
	start := 0
	for _, next := range directiveStarts(withoutComment(text)) {
		part := strings.TrimSpace(text[start:next])
		if startsWithDirective(part) || parseLine(part).Kind.Directive() != "" {
			parts = append(parts, part)
			start = next
		}
	}
	return append(parts, text[start:])
}

func describeGlued(first, second robots.Line) string {
	if first.Kind == robots.UserAgent && first.Value != robots.Wildcard && isRule(second) {
		return "its " + second.Kind.Directive() + " rule is on the same line as its name"
	}
	return fmt.Sprintf("a line break is missing between %s and %s", words.Quote(first.Text), words.Quote(second.Text))
}

// narrowed returns a directive with ASCII in place of full-width characters, and the first that it replaced.
func narrowed(text string) (narrow string, first rune) {
	content := withoutComment(text)
	all := strings.Map(toNarrow, content)
	line := parseLine(all)
	if all == content || line.Kind.Directive() == "" && !startsWithDirective(all) {
		return text, 0
	}

	// A real path or URL can have full-width characters, so most stay once it has started well.
	keptFrom := len(content)
	if isRule(line) || line.Kind == robots.Sitemap {
		keptFrom = startOfSoundValue(content)
	}
	var out strings.Builder
	for i, r := range content {
		isSyntax := r == '＊' || r == '＄' || r == '＃'
		if toNarrow(r) == r || i >= keptFrom && !isSyntax {
			out.WriteRune(r)
			continue
		}
		out.WriteRune(toNarrow(r))
		if first == 0 {
			first = r
		}
	}
	if first == 0 {
		return text, 0
	}
	return out.String(), first
}

// startOfSoundValue returns the offset of a value that starts as a path or URL should, or else the text's length.
func startOfSoundValue(content string) int {
	colon := strings.IndexAny(content, ":：﹕")
	if colon < 0 {
		return len(content)
	}
	value := strings.TrimLeft(content[colon:], ":：﹕ \t\u3000")
	if strings.HasPrefix(value, "/") || strings.HasPrefix(value, "*") || origin.AbsoluteURL(value) != nil {
		return len(content) - len(value)
	}
	return len(content)
}

func toNarrow(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '﹕':
		return ':'
	}
	return r
}

func describeWide(r rune) string {
	name := "character"
	if toNarrow(r) == ':' {
		name = "colon"
	}
	return fmt.Sprintf(`the full-width %s "%c" is in place of "%c"`, name, r, toNarrow(r))
}
