package markdown

import (
	"io"

	"github.com/robotsaudit/robotsaudit/report/view"
)

// WriteComparison renders what a change to robots.txt does.
func WriteComparison(w io.Writer, c *view.Comparison) error {
	doc := &document{
		top:       "# What changes in robots.txt\n" + paragraph(c.Headline()),
		elsewhere: "The formats text and json have everything.",
	}
	for _, pair := range c.Shown() {
		title := ""
		if c.OfFolders {
			title = sectionTitle(pair.Title())
		}
		doc.startSection(title)
		for _, list := range c.Lists(pair) {
			addChangeList(doc, list)
		}
		if pair.Diff != "" {
			doc.add(patch, codeBlock("", "diff", view.ShowPatch(pair.Diff).Text))
		}
	}
	return doc.write(w)
}

func addChangeList(doc *document, list view.ChangeList) {
	if list.Intro != "" {
		doc.add(change, paragraph(list.Intro))
	}
	for _, c := range list.Changes {
		doc.add(change, "- "+Escape(c.Message)+"\n")
	}
}
