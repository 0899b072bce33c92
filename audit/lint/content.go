package lint

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// HTMLBody finds a web page in place of the file.
var HTMLBody = &Check{
	Doc: Doc{
		ID: "html-body", Severity: Warning,
		Title:    "robots.txt is a web page",
		Expected: "A plain text file",
		Why:      "Crawlers skip every line that is not a rule, so a web page in place of robots.txt usually restricts nothing. It is often a catch-all route or an error page sent with status 200.",
		Fix:      "Serve a real robots.txt at this address, or answer 404 if the site should have none.",
	},
	UsesSite: true,
	file: func(p *pass) *Finding {
		if !IsHTML(p.File.Text()) {
			return nil
		}
		subject, effect := "The file", "It holds no rules, so crawlers may fetch everything."
		if p.Source != nil {
			subject = p.Source.String()
		}
		if len(p.File.Groups()) > 0 {
			effect = "Crawlers obey only the lines in it that happen to read as rules."
		}
		return &Finding{Message: subject + " is a web page, not a robots.txt. " + effect}
	},
}

// IsHTML reports whether a body is markup, which the html-body check reports.
func IsHTML(text string) bool {
	text = strings.TrimLeft(text, "\uFEFF \t\r\n")
	return len(text) > 1 && text[0] == '<' && (text[1] == '!' || text[1] == '?' || unicode.IsLetter(rune(text[1])))
}

var encoding = &Check{
	Doc: Doc{
		ID: "encoding", Severity: Warning,
		Title:    "robots.txt is not saved as UTF-8",
		Expected: "UTF-8 text",
		Why:      "The standard requires UTF-8. A path in another encoding does not match the URLs it was meant for. In UTF-16 no line is understood, which is an error.",
		Fix:      "Save the file as UTF-8.",
	},
	file: func(p *pass) *Finding {
		text := p.File.Text()
		if IsUTF16(text) {
			return &Finding{Severity: Error, Message: "The file is saved as UTF-16, so crawlers understand none of its lines and may fetch everything."}
		}
		if utf8.ValidString(text) || IsHTML(text) {
			return nil
		}
		for line := range p.File.Lines() {
			// The size limit may cut the last line inside a character.
			if !utf8.ValidString(line.Text) && line.Offset+len(line.Text) < robots.MaxSize {
				return flawed(Warning, "has bytes that are not UTF-8: %s.", quoted(line.Text)).at(line.Number)
			}
		}
		return nil
	},
}

// IsUTF16 reports whether a body is in UTF-16, of which crawlers understand no line.
func IsUTF16(text string) bool {
	return strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF") ||
		len(text) > 4 && (text[0] == 0 && text[2] == 0 || text[1] == 0 && text[3] == 0)
}

var fileTooLarge = &Check{
	Doc: Doc{
		ID: "file-too-large", Severity: Warning,
		Title:    "robots.txt is too large",
		Expected: "At most 500 KiB",
		Why:      "Google stops reading at 500 KiB and drops the rest; Yandex treats a larger file as allowing everything. It is an error when Disallow rules are lost.",
		Fix:      "Replace long lists of paths with a few folder or wildcard rules.",
	},
	file: func(p *pass) *Finding {
		text := p.File.Text()
		if len(text) <= robots.MaxSize || IsHTML(text) {
			return nil
		}
		finding := &Finding{Message: "The file is larger than the 500 KiB that crawlers read."}
		lost := 0
		for line := range robots.Lines(text) {
			if line.Offset+len(line.Text) <= robots.MaxSize || line.Kind < robots.Allow {
				continue
			}
			if lost++; lost == 1 {
				finding.Message += fmt.Sprintf(" They lose everything from line %d, %s, onwards", line.Number, words.Quote(line.Text))
			}
			if lost <= MaxEvidence {
				finding.Evidence = append(finding.Evidence, Evidence{Line: line.Number})
			}
			if line.Kind == robots.Disallow {
				finding.Severity = Error
			}
		}
		if lost > 0 {
			finding.Message += ": at least " + words.Count(lost, "rule") + "."
		}
		return finding
	},
}
