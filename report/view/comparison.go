package view

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Comparison is what two versions of one robots.txt, or of a folder of them, do differently.
type Comparison struct {
	Pairs []Pair
	// OfFolders is set if each pair has a path. Otherwise there is one pair.
	OfFolders bool
	// KeyURLs is how many key URLs were compared.
	KeyURLs int
}

// Pair is the old and the new version of one file.
type Pair struct {
	Path  string
	State PairState
	// KeyChanges are the key URLs that gain or lose access, and Changes are all other differences.
	KeyChanges, Changes []result.Change
	// Diff is the difference in text, if that was asked for.
	Diff string
}

// PairState says which of the two folders have a file.
type PairState string

// A version that is not there counts as an empty file, because a site without robots.txt allows everything.
const (
	InBoth      PairState = ""
	FileAdded   PairState = "added"
	FileRemoved PairState = "removed"
)

// Differs reports whether the pair has anything to tell.
func (p Pair) Differs() bool { return p.State != InBoth || len(p.KeyChanges)+len(p.Changes) > 0 }

// Title is the pair's path, and whether it was added or removed.
func (p Pair) Title() string {
	if p.State == InBoth {
		return words.Visible(p.Path)
	}
	return fmt.Sprintf("%s (%s)", words.Visible(p.Path), p.State)
}

// Outcome is Fail if there is a difference, else Unknown if there may be one, else Pass.
func (c *Comparison) Outcome() result.Status {
	outcome := result.Pass
	for _, pair := range c.Pairs {
		if pair.State != InBoth || len(pair.KeyChanges) > 0 {
			return result.Fail
		}
		for _, change := range pair.Changes {
			if change.Now != result.Undecided {
				return result.Fail
			}
			outcome = result.Unknown
		}
	}
	return outcome
}

// Headline sums the comparison up. It is empty for one pair that differs, whose changes say it all.
func (c *Comparison) Headline() string {
	const same = "every crawler gets the same verdict on every URL, and the sitemaps and signals match."
	differing := 0
	for _, pair := range c.Pairs {
		if pair.Differs() {
			differing++
		}
	}
	files := words.Count(len(c.Pairs), "file")
	switch {
	case c.OfFolders && differing > 0:
		return fmt.Sprintf("%s of %s %s.", words.Number(differing), files, words.Plural(differing, "differs", "differ"))
	case c.OfFolders:
		return "No difference in " + files + ": " + same
	case differing == 0:
		return "No difference: " + same
	}
	return ""
}

// ChangeList is some of a pair's changes, after a sentence that introduces them. Either may be empty.
type ChangeList struct {
	Intro   string
	Changes []result.Change
}

// Lists returns a pair's changes in the order in which they are shown.
func (c *Comparison) Lists(p Pair) []ChangeList {
	var lists []ChangeList
	switch {
	case p.State != InBoth:
		lists = append(lists, ChangeList{Intro: "This is compared with having no robots.txt, which allows everything."})
	case !p.Differs() && c.OfFolders:
		return []ChangeList{{Intro: "The edit makes no difference to any crawler."}}
	case !p.Differs():
		return nil
	}
	if c.KeyURLs == 0 {
		return append(lists, ChangeList{Changes: p.Changes})
	}

	onKeyURLs := ChangeList{Changes: p.KeyChanges}
	if len(p.KeyChanges) == 0 {
		onKeyURLs.Intro = "No difference on " + words.Count(c.KeyURLs, "URL") + "."
	}
	lists = append(lists, onKeyURLs)
	if len(p.Changes) > 0 {
		lists = append(lists, ChangeList{Intro: "Other differences:", Changes: p.Changes})
	}
	return lists
}

// Shown returns the pairs that have changes or a difference in text.
func (c *Comparison) Shown() []Pair {
	var shown []Pair
	for _, pair := range c.Pairs {
		if pair.Differs() || pair.Diff != "" {
			shown = append(shown, pair)
		}
	}
	return shown
}
