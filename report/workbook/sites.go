package workbook

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

func (b *book) site(row int) *audit.Site { return b.report.Sites[row] }

func (b *book) sites() table {
	s := b.styles
	count := func(header, word string) column {
		return column{header: header, width: 10, style: s.number, value: func(i int) any {
			n := 0
			for _, r := range b.site(i).Results {
				if r.IsFinding() && r.Word() == word {
					n++
				}
			}
			return n
		}}
	}
	return table{name: "Sites", rows: len(b.report.Sites), frozen: 2, columns: slices.Concat(
		[]column{{header: "Status", width: 10, style: s.number, value: func(i int) any { return badge(words.Capital(string(b.site(i).Status))) }}},
		b.siteColumns(b.site),
		[]column{
			count("Errors", "Error"), count("Warnings", "Warning"), count("Unknown", "Unknown"),
			{header: "Changes", width: 10, style: s.number, value: func(i int) any { return len(b.site(i).Changes) }},
			{header: "robots.txt", width: 14, style: s.text, value: func(i int) any { return b.site(i).Robots.Word() }},
			{header: "HTTP status", width: 9, style: s.number, value: func(i int) any { return number(b.site(i).Robots.HTTPStatus) }},
			{header: "Redirected to", width: 44, style: s.text, value: func(i int) any {
				if robots := b.site(i).Robots; len(robots.Redirects) > 0 {
					return robots.URL
				}
				return nil
			}},
		},
	)}
}

func (b *book) policy() table {
	t := table{name: "Policy", rows: len(b.report.Sites), frozen: 1, columns: []column{b.siteColumn(b.site)}}
	for _, expectation := range b.report.PolicyColumns() {
		t.columns = append(t.columns, column{header: expectation.Title, width: 16, style: b.styles.number, value: func(i int) any {
			if worst := expectation.Worst(b.site(i)); worst != nil {
				return badge(worst.Word())
			}
			return nil
		}})
	}
	return t
}

func (b *book) crawlers() table {
	t := table{name: "Crawlers", rows: len(b.report.Sites), frozen: 1, columns: []column{b.siteColumn(b.site)}}
	badges := map[audit.Access]any{}
	for access := audit.AccessUnknown; access <= audit.AccessClosed; access++ {
		badges[access] = badge(words.Capital(access.String()))
	}
	for c, name := range b.report.Crawlers {
		t.columns = append(t.columns, column{header: name, width: 12, style: b.styles.number, value: func(i int) any { return badges[b.site(i).AccessAt(c)] }})
	}
	return t
}

func (b *book) legend() table {
	type entry struct {
		term         any
		meaning, why string
	}
	var all []entry
	for _, term := range audit.Glossary {
		if _, coloured := tones[term.Word]; coloured {
			all = append(all, entry{badge(term.Word), term.Meaning, ""})
		} else {
			all = append(all, entry{term.Word, term.Meaning, ""})
		}
	}
	if !b.report.ForOutsiders {
		all = append(all, entry{strings.Join(review.Columns[:], ", "), "Yours to fill in, on the Findings sheet. What you type comes back in the next workbook, however you sort or filter. Leave the ID column as it is.", ""})
	}
	for _, doc := range b.report.Legend() {
		all = append(all, entry{doc.ID, doc.Title + ".", doc.Why})
	}
	return table{name: "Legend", rows: len(all), columns: []column{
		{header: "Term", width: 26, style: b.styles.text, value: func(i int) any { return all[i].term }},
		{header: "Meaning", width: 66, style: b.styles.text, value: func(i int) any { return all[i].meaning }},
		{header: "Why it matters", width: 80, style: b.styles.text, value: func(i int) any { return all[i].why }},
	}}
}
