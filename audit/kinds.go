package audit

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/robots"
)

// kind is one kind of expectation: how it is written, explained and judged.
type kind struct {
	lint.Doc
	syntax config.Syntax
	// expected says what must hold, in a few words.
	expected func(*config.Expectation) string
	judge    func(*visit, *config.Expectation) *Result
	// goal is what the expectation asks of the rules, if anything.
	goal func(*config.Expectation) repair.Goal
	// fileOnly reports whether the file's text alone decides the result.
	fileOnly func(*config.Expectation) bool
	// edit makes the one change to a file's text that meets it, where no goal can.
	edit func(v *visit, e *config.Expectation, text string) string
	// beyondRobots is set if no robots.txt can help to meet it.
	beyondRobots bool

	// supersedes is a check that says nothing which this does not.
	supersedes *lint.Check
	// excuses reports, of a result for "/", that the checks need not watch whether
	// the site is open to a search engine: it is meant to be closed, or this says so.
	excuses func(r *Result, engine robots.Agent, homeOpen bool) bool
}

var kinds = []*kind{&blocked, &allowed, &sitemaps, &indexable, &hidden, &protected, &assets, &variants}

func kindOf(e *config.Expectation) *kind {
	return kinds[slices.IndexFunc(kinds, func(k *kind) bool { return k.ID == e.Key })]
}

// Expectations returns the docs of each kind of expectation.
func Expectations() []lint.Doc {
	var docs []lint.Doc
	for _, k := range kinds {
		doc := k.Doc
		doc.Severity = lint.Error
		docs = append(docs, doc)
	}
	return docs
}

// Checks returns the docs of each check that runs without being asked for.
func Checks() []lint.Doc {
	var docs []lint.Doc
	for _, check := range deliveryChecks {
		docs = append(docs, check.Doc)
	}
	for _, check := range lint.Checks {
		docs = append(docs, check.Doc)
	}
	return append(docs, listRow, waiverUnused, ourNetwork, unassigned, internalError)
}

// Docs returns the docs of every expectation, and then of every check.
func Docs() []lint.Doc { return append(Expectations(), Checks()...) }

// Vocabulary returns what a config may ask for.
func Vocabulary() config.Vocabulary {
	var vocabulary config.Vocabulary
	for _, doc := range Checks() {
		vocabulary.Checks = append(vocabulary.Checks, doc.ID)
	}
	for _, k := range kinds {
		syntax := k.syntax
		syntax.Key = k.ID
		vocabulary.Expectations = append(vocabulary.Expectations, &syntax)
	}
	return vocabulary
}
