package check

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

func judgeSitemapValid(p *Pass) *Finding {
	if f := noSitemapLine(p); f != nil {
		return f.withHarm(harmByAnswer)
	}
	review := reviewSitemaps(p)
	faults := review.at(rejected)
	unread := review.at(unseen)
	switch {
	case len(faults) > 0:
		f := fromSitemapNotes(failed, faults)
		if len(unread) > 0 {
			rest := fromSitemapNotes(unknown, unread)
			f.Message += " " + rest.Message
			f.withFacts(rest.Facts)
		}
		return f.withHarm(review.harm).withFound(words.Count(len(faults), "problem")).withEvidence(review.evidence...)
	case len(unread) > 0:
		return fromSitemapNotes(unknown, unread)
	}
	urls, files := review.Pages.Own, len(review.Files)
	summary := web.Note{
		Sentence: fmt.Sprintf("The sitemaps are valid: %s in %s, none of them blocked",
			words.Count(urls, "URL"), words.Count(files, "file")),
		Facts: []any{urls, files},
	}
	return fromNotes(passed, slices.Concat([]web.Note{summary}, relativeSitemapLines(review.Files)))
}

func relativeSitemapLines(files []*web.SitemapFile) []web.Note {
	var notes []web.Note
	for _, file := range files {
		if file.Line.Number > 0 && origin.AbsoluteURL(file.Line.Value) == nil {
			notes = append(notes, web.Note{
				Sentence: fmt.Sprintf("Line %d is not a full URL, and was read as %s", file.Line.Number, file.URL),
				Facts:    []any{"not absolute", file.URL},
			})
		}
	}
	return notes
}
