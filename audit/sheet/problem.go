package sheet

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Problem says why a row, or a part of it, could not be read. Kind and Value
// identify the problem, and stay the same when the Message is reworded.
type Problem struct {
	Kind    policy.RowFault
	Value   string
	Message string
}

// invalidSiteProblem takes one of the two errors of [origin.Parse].
func invalidSiteProblem(err error) *Problem {
	if notASite, ok := errors.AsType[*origin.NotASiteError](err); ok {
		return &Problem{Kind: policy.NotASite, Value: notASite.Text, Message: err.Error()}
	}
	return &Problem{Kind: policy.HasAtSign, Message: err.Error()}
}

func noSiteProblem(cells []string) *Problem {
	text := words.Tidy(strings.Join(cells, " "))
	return &Problem{
		Kind:    policy.NoSite,
		Value:   text,
		Message: fmt.Sprintf("it has no site, only %s; add one, or clear the row", words.Quote(text)),
	}
}

func extraCellsProblem() *Problem {
	return &Problem{
		Kind:    policy.ExtraCells,
		Message: "it has more cells than the header; put quotes around a cell that holds several sites",
	}
}

func quoteProblem(firstRow, lastRow int) *Problem {
	if lastRow <= firstRow {
		return &Problem{
			Kind:    policy.StrayQuote,
			Message: `it has a stray quote ("); remove it, or save the list from a spreadsheet`,
		}
	}
	message := fmt.Sprintf(`it has a quote (") that is not closed, which hides the rows down to %d; remove it`, lastRow)
	return &Problem{Kind: policy.UnclosedQuote, Value: strconv.Itoa(lastRow), Message: message}
}
