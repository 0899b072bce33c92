package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Problem is a mistake, and where it is.
type Problem struct {
	File         string
	Line, Column int // counted from 1; 0 if not known
	Message      string
}

func (p Problem) String() string {
	place := p.File
	if p.Line > 0 {
		place += fmt.Sprint(":", p.Line)
	}
	if p.Column > 0 {
		place += fmt.Sprint(":", p.Column)
	}
	if place == "" {
		return words.Visible(p.Message)
	}
	return words.Visible(place + ": " + p.Message)
}

// Problems is the error for a config that cannot be used.
type Problems []Problem

func (ps Problems) Error() string {
	const shown = 50
	var lines []string
	for _, p := range ps[:min(len(ps), shown)] {
		lines = append(lines, p.String())
	}
	if len(ps) > shown {
		lines = append(lines, "and "+words.Count(len(ps)-shown, "more problem"))
	}
	return strings.Join(lines, "\n")
}

// sortedAndDistinct drops repeats, which an alias or a shared policy causes.
func (ps Problems) sortedAndDistinct() Problems {
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return slices.Compact(ps)
}

// RowProblems returns a problem for each row of a site list that could not be read.
func RowProblems(rows []policy.UnreadRow) Problems {
	var problems Problems
	for _, row := range rows {
		problems = append(problems, Problem{File: row.File, Line: row.Line, Message: row.Message})
	}
	return problems
}
