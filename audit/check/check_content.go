package check

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// These checks look at the file as a whole: its format, encoding and size.
var contentChecks = []*Check{HTMLBody, NotRobots, encoding, fileTooLarge}

// HTMLBody reports a web page in place of the file.
var HTMLBody = &Check{
	ID:       "html-body",
	Severity: result.Warning,
	Title:    "The site sends a web page in place of robots.txt",
	Effect:   "Crawlers get no rules, and may read every page.",
	Expected: "A plain text file",
	Why: "Crawlers skip every line that is not a rule, " +
		"so a web page in place of robots.txt usually restricts nothing. " +
		"It is often a catch-all route or an error page sent with status 200.",
	Fix:   "Serve a real robots.txt at this address, or answer 404 if the site should have none.",
	Needs: NeedsFile | NeedsSite,
	Run: func(p *Pass) *Finding {
		if !IsHTML(p.File.Text()) {
			return nil
		}
		name := "The file"
		if p.Robots.URL != nil {
			name = p.Robots.URL.String()
		}
		if len(p.Robots.Redirects) > 0 && p.Robots.URL.Path != "/robots.txt" {
			f := describeRedirectToPage(p.Robots.URL)
			if !p.isPublic() {
				f.Severity = result.Info // a closed site sends every URL to its sign-in
			}
			return f
		}
		hasRules := len(p.File.Groups()) > 0
		effect := "It holds no rules, so crawlers may fetch everything."
		if hasRules {
			effect = "Crawlers obey only the lines in it that happen to read as rules."
		}
		return failed(
			"%s is a web page, not a robots.txt. %s",
			name,
			effect,
		).withFacts(hasRules).
			withDetails(p.Robots.URL)
	},
}

func describeRedirectToPage(page *url.URL) *Finding {
	return failed("Crawlers get no rules, and may fetch everything: robots.txt redirects to a web page, %s.",
		withoutQuery(page)).
		withFacts("redirect").withDetails(withoutQuery(page)).
		withFix("Leave /robots.txt out of that redirect. It often comes from a sign-in or a choice of language.")
}

// IsWebPage reports whether the file is markup that has no rules.
func IsWebPage(file *robots.File) bool { return IsHTML(file.Text()) && len(file.Groups()) == 0 }

// IsHTML reports whether a body is markup.
func IsHTML(text string) bool {
	text = strings.TrimLeft(text, "\uFEFF \t\r\n")
	if len(text) < 2 || text[0] != '<' {
		return false
	}
	return text[1] == '!' || text[1] == '?' || unicode.IsLetter(rune(text[1]))
}

var encoding = &Check{
	ID:       "encoding",
	Severity: result.Warning,
	Title:    "robots.txt is not saved as UTF-8",
	Effect:   "Crawlers misread some of the rules, or all of them.",
	Expected: "UTF-8 text",
	Why: "The standard requires UTF-8. A path in another encoding does not match the URLs it was meant for. " +
		"In UTF-16 no line is understood, which is an error. Outside paths and sitemaps, other bytes are only info.",
	Fix:   "Save the file as UTF-8.",
	Needs: NeedsFile,
	Run: func(p *Pass) *Finding {
		text := p.File.Text()
		if IsUTF16(text) {
			return failed("Crawlers may fetch everything: " +
				"the file is saved as UTF-16, so they understand none of its lines.").
				withFacts("UTF-16").
				withSeverity(result.Error)
		}
		if utf8.ValidString(text) || IsHTML(text) {
			return nil
		}
		return findBadBytes(p.File)
	},
}

// findBadBytes reports the first line in which bytes that are not UTF-8 do harm, or else the first that has any.
func findBadBytes(file *robots.File) *Finding {
	var harmless *Finding
	for line := range file.Lines() {
		// The size limit may cut the last line inside a character.
		if utf8.ValidString(line.Text) || endOf(line) >= robots.MaxSize {
			continue
		}
		if _, found := firstInvisible(withoutComment(line.Text)); found {
			continue // invisible-character reports it
		}
		cause := words.Quote(line.Text) + " has bytes that are not UTF-8"
		if (isRule(line) || line.Kind == robots.Sitemap) && !utf8.ValidString(line.Value) {
			wrong := effect{clause: "Crawlers read another address than the one that was meant"}
			return wrong.finding(cause, line.Number).atLine(line.Number)
		}
		if harmless == nil {
			harmless = effect{}.finding(cause, line.Number).atLine(line.Number)
		}
	}
	return harmless
}

// IsUTF16 reports whether a body is in UTF-16, of which crawlers understand no line.
func IsUTF16(text string) bool {
	if strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF") {
		return true
	}
	if len(text) <= 4 {
		return false
	}
	// Without a byte order mark, every second byte of Latin text is zero.
	isBigEndian := text[0] == 0 && text[2] == 0
	isLittleEndian := text[1] == 0 && text[3] == 0
	return isBigEndian || isLittleEndian
}

func endOf(line robots.Line) int { return line.Offset + len(line.Text) }

var fileTooLarge = &Check{
	ID:       "file-too-large",
	Severity: result.Warning,
	Title:    "robots.txt is too large",
	Effect:   "Crawlers ignore the rules at the end of the file.",
	Expected: "At most 500 KiB",
	Why: "Google stops reading at 500 KiB and drops the rest; Yandex treats a larger file as allowing everything. " +
		"It is an error when Disallow rules are lost.",
	Fix:   "Replace long lists of paths with a few folder or wildcard rules.",
	Needs: NeedsFile,
	Run:   findLostLines,
}

func findLostLines(p *Pass) *Finding {
	text := p.File.Text()
	if len(text) <= robots.MaxSize || IsHTML(text) {
		return nil
	}
	f := failed("The file is larger than the 500 KiB that crawlers read.")
	var firstLost robots.Line
	lost := 0
	for line := range robots.Lines(text) {
		matters := line.Kind == robots.Allow || line.Kind == robots.Disallow || line.Kind == robots.Sitemap
		if !matters || endOf(line) <= robots.MaxSize {
			continue
		}
		if lost == 0 {
			firstLost = line
		}
		lost++
		if lost <= result.MaxEvidence {
			f.atLine(line.Number)
		}
		if line.Kind == robots.Disallow {
			f.Severity = result.Error
		}
	}
	if lost > 0 {
		f.Message += fmt.Sprintf(" They lose everything from line %d, %s, onwards: at least %s.",
			firstLost.Number, words.Quote(firstLost.Text), words.Count(lost, "rule"))
	}
	return f.withFacts(firstLost.Text, lost)
}
