package sheet

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Problem says why a row, or a part of it, could not be read. Kind and Value
// identify the problem, and stay the same when the Message is reworded.
type Problem struct {
	Kind    ProblemKind
	Value   string
	Message string
}

// ProblemKind is what is wrong with a row.
type ProblemKind string

// The kinds of problem. Value is empty unless the comment describes it.
const (
	NotASite      ProblemKind = "not-a-site"     // Value is the text that is not a site
	HasAtSign     ProblemKind = "has-at-sign"    // the text is left out, because it may contain a password
	NoSite        ProblemKind = "no-site"        // Value is the text of the other cells
	ExtraCells    ProblemKind = "extra-cells"    // the row is longer than the header
	StrayQuote    ProblemKind = "stray-quote"    // the row cannot be split into cells
	UnclosedQuote ProblemKind = "unclosed-quote" // Value is the number of the last row that the quote hides
)

// invalidSiteProblem takes one of the two errors of [origin.Parse].
func invalidSiteProblem(err error) *Problem {
	if notASite, ok := errors.AsType[*origin.NotASiteError](err); ok {
		return &Problem{Kind: NotASite, Value: notASite.Text, Message: err.Error()}
	}
	return &Problem{Kind: HasAtSign, Message: err.Error()}
}

func noSiteProblem(cells []string) *Problem {
	text := words.Tidy(strings.Join(cells, " "))
	return &Problem{
		Kind:    NoSite,
		Value:   text,
		Message: fmt.Sprintf("it has no site, only %s; add one, or clear the row", words.Quote(text)),
	}
}

func extraCellsProblem() *Problem {
	return &Problem{
		Kind:    ExtraCells,
		Message: "it has more cells than the header; put quotes around a cell that holds several sites",
	}
}

func quoteProblem(firstRow, lastRow int) *Problem {
	if lastRow <= firstRow {
		return &Problem{
			Kind:    StrayQuote,
			Message: `it has a stray quote ("); remove it, or save the list from a spreadsheet`,
		}
	}
	message := fmt.Sprintf(`it has a quote (") that is not closed, which hides the rows down to %d; remove it`, lastRow)
	return &Problem{Kind: UnclosedQuote, Value: strconv.Itoa(lastRow), Message: message}
}
