package check

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// weight says what a note means for search engines.
type weight int

const (
	rejected  weight = iota // "sitemap: valid" fails
	unseen                  // "sitemap: valid" is unknown
	tolerated               // sitemap-defect warns
	harmless                // sitemap-defect remarks on it
)

// sitemapNote is one thing that is wrong with a site's sitemaps.
type sitemapNote struct {
	web.Note
	weight weight
	fix    string
	more   int // further notes with the same weight and fix
}

// sitemapNotes keeps one note for each remedy, so that a flaw in every file does not hide the others.
type sitemapNotes []*sitemapNote

func (n *sitemapNotes) add(w weight, sentence, fix string, facts ...any) {
	for _, note := range *n {
		if note.weight == w && note.fix == fix {
			note.more++
			return
		}
	}
	*n = append(*n, &sitemapNote{Sentence: sentence, Facts: facts, weight: w, fix: fix})
}

func (n *sitemapNotes) at(w weight) []*sitemapNote {
	return slices.DeleteFunc(slices.Clone(*n), func(note *sitemapNote) bool { return note.weight != w })
}

// fromSitemapNotes makes a finding with the advice for each note that it shows.
func fromSitemapNotes(start func(string, ...any) *Finding, notes []*sitemapNote) *Finding {
	plain := make([]web.Note, len(notes))
	for i, note := range notes {
		plain[i] = note.Note
		if note.more > 0 {
			plain[i].Sentence += " (and " + words.Count(note.more, "more case") + " like it)"
			plain[i].Facts = append(slices.Clone(note.Facts), note.more)
		}
	}
	f := fromNotes(start, plain)
	var fixes []string
	for _, note := range notes {
		if strings.Contains(f.Message, note.Sentence) {
			fixes = append(fixes, note.fix)
		}
	}
	return f.withFix(strings.Join(fixes, " "))
}
