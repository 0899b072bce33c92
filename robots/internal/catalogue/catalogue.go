// Package catalogue loads the table of known crawlers. It is a package of its
// own because both robots and robots/crawlers need the table.
package catalogue

import (
	_ "embed"
	"encoding/csv"
	"slices"
	"strings"
	"sync"
)

// Entry is one row of the table. Package crawlers documents the fields.
type Entry struct {
	Tokens   []string // the crawler's own token, then those that it falls back to
	Operator string
	Purpose  string
	Set      string
	Source   string

	IgnoresWildcard bool
	NeverFetches    bool
	MayIgnore       bool
	SplitsRuns      bool
	CopiesEngines   bool
	Featured        bool
	Main            bool
	CachesThreeDays bool
}

// The columns of catalogue.csv.
const (
	tokenColumn = iota
	operatorColumn
	purposeColumn
	setColumn
	fallbackColumn
	traitsColumn
	sourceColumn
)

//go:embed catalogue.csv
var table string

var (
	entries   = sync.OnceValue(parseTable)
	positions = sync.OnceValue(indexByToken)
)

// Entries returns the rows in order. The caller must not change them.
func Entries() []Entry { return entries() }

// Index returns the position in [Entries] of the crawler with this token, in any letter case.
func Index(token string) (i int, found bool) {
	i, found = positions()[strings.ToLower(token)]
	return i, found
}

func parseTable() []Entry {
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		panic("crawlers: the embedded catalogue is malformed: " + err.Error())
	}
	var parsed []Entry
	for _, row := range rows[1:] {
		parsed = append(parsed, parseRow(row))
	}
	return parsed
}

func parseRow(row []string) Entry {
	fallbacks := strings.Fields(row[fallbackColumn])
	traits := strings.Fields(row[traitsColumn])
	return Entry{
		Tokens:          append([]string{row[tokenColumn]}, fallbacks...),
		Operator:        row[operatorColumn],
		Purpose:         row[purposeColumn],
		Set:             row[setColumn],
		Source:          row[sourceColumn],
		IgnoresWildcard: slices.Contains(traits, "ignores-wildcard"),
		NeverFetches:    slices.Contains(traits, "never-fetches"),
		MayIgnore:       slices.Contains(traits, "may-ignore"),
		SplitsRuns:      slices.Contains(traits, "splits-runs"),
		CopiesEngines:   slices.Contains(traits, "copies-engines"),
		Featured:        slices.Contains(traits, "featured"),
		Main:            slices.Contains(traits, "main"),
		CachesThreeDays: slices.Contains(traits, "caches-3-days"),
	}
}

func indexByToken() map[string]int {
	index := map[string]int{}
	for i, entry := range Entries() {
		index[strings.ToLower(entry.Tokens[0])] = i
	}
	return index
}
