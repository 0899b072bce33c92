package web

import (
	"regexp"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

var (
	// templateBlock is a template's logic. It counts anywhere, even in a comment.
	templateBlock = regexp.MustCompile(
		`\{%[-~]?\s*\w|<%[=-]?\s*[\w@(]|<\?(php|=)|\{\{[-~]?\s*[#/]?(if|else|end|range|each|unless)\b`,
	)
	// placeholder is where a template puts a value.
	placeholder = regexp.MustCompile(`\{\{|\$\{\w|\{!!`)
	// clearPlaceholder is one that cannot be part of a URL. Some sites block URLs
	// such as /{{link}} on purpose, because crawlers find those in their scripts.
	clearPlaceholder = regexp.MustCompile(`\{\{[-\s.$]|\$\{[A-Z_]{3}`)
	// statement is a line of a program, or a directive of a template.
	statement = regexp.MustCompile(`^\s*(` +
		`import\s.*['"]|from\s+[\w.]+\s+import\s|export\s+(default|const|async|function)\b|module\.exports|` +
		`(const|let|var)\s+\w+.*=|(async\s+)?(function|def|func)\s+\w*\s*\(|return\s*[{(\[` + "`" + `'"]|` +
		`\{\s*"\w+"\s*:|"?(rules|policy|policies)"?\s*:\s*[\[{]|@(if|env|production|unless|foreach)\b)`)
)

// IsSourceLine reports whether a line of robots.txt is source code, or template syntax that was not filled in.
func IsSourceLine(line robots.Line) bool {
	isDirective := line.Kind.Directive() != ""
	isComment := line.Kind == robots.Blank
	if !isDirective && !isComment && statement.MatchString(line.Text) {
		return true
	}
	if !strings.ContainsAny(line.Text, "{<") {
		return false
	}
	if templateBlock.MatchString(line.Text) {
		return true
	}
	content, _, _ := strings.Cut(line.Text, "#")
	isRule := line.Kind == robots.Allow || line.Kind == robots.Disallow
	if isRule && (strings.HasPrefix(line.Value, "/") || strings.HasPrefix(line.Value, "*")) {
		return clearPlaceholder.MatchString(content)
	}
	return placeholder.MatchString(content)
}

// FirstSourceLine returns the first line for which [IsSourceLine] is true.
func FirstSourceLine(file *robots.File) (robots.Line, bool) {
	for line := range file.Lines() {
		if IsSourceLine(line) {
			return line, true
		}
	}
	return robots.Line{}, false
}
