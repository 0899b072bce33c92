package markdown

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Escape keeps one line of text from being read as Markdown.
func Escape(text string) string { return escaper.Replace(text) }

var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
	"@", "@&#8203;", // the zero-width space prevents a mention
)

// codeBlock returns the text between fences that are longer than any in it, with an indent on every line.
func codeBlock(indent, language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	block := fence + language + "\n" + words.ForLog(text) + "\n" + fence
	return "\n" + indent + strings.ReplaceAll(block, "\n", "\n"+indent) + "\n\n"
}

func paragraph(text string) string { return "\n" + Escape(text) + "\n\n" }
