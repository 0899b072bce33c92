package terminal

import "github.com/robotsaudit/robotsaudit/report/view"

// Comparison writes one line for each change, under its file's path if folders were compared.
func (p Printer) Comparison(c *view.Comparison) {
	if headline := c.Headline(); headline != "" {
		p.Line(headline)
	}
	indent := ""
	if c.OfFolders {
		indent = "  "
	}
	for _, pair := range c.Shown() {
		if c.OfFolders {
			p.heading(pair.Title())
		}
		for _, list := range c.Lists(pair) {
			p.changeList(list, indent)
		}
		if pair.Diff != "" {
			p.Line(view.ShowPatch(pair.Diff).Text)
		}
	}
}

func (p Printer) changeList(list view.ChangeList, indent string) {
	if list.Intro != "" {
		p.Line(indent + list.Intro)
	}
	for _, change := range list.Changes {
		p.Line(indent + change.Message)
	}
}
