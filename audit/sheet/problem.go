package sheet

import (
	"errors"
	"fmt"
	"slices"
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

const (
	extraCellsMessage = "it has more cells than the header, so its values may be in the wrong columns; " +
		"put quotes around a cell that has a comma or a semicolon in it, or give every column a header"
	saveAgainAdvice = "open the workbook in Excel or LibreOffice, and save it"
)

// invalidSiteProblem takes one of the two errors of [origin.Parse].
func invalidSiteProblem(err error) *Problem {
	if notASite, ok := errors.AsType[*origin.NotASiteError](err); ok {
		return &Problem{Kind: policy.NotASite, Value: notASite.Text, Message: err.Error()}
	}
	return &Problem{Kind: policy.HasAtSign, Message: err.Error()}
}

// unsplitRowMessage is for a row with the wrong separator, which is read as one cell.
// It quotes only the first value, because the others may be private.
func unsplitRowMessage(firstValue string) string {
	return fmt.Sprintf(
		"the text that starts with %s is not a site; correct it, or separate its cells as in the other rows",
		words.Quote(firstValue),
	)
}

// noSiteProblem keeps the other cells out of the message, because they may be private.
func noSiteProblem(cells []string) *Problem {
	return &Problem{
		Kind:    policy.NoSite,
		Value:   strings.Join(typedCells(cells), " "),
		Message: "it has no site; add one, or clear the row",
	}
}

// typedCells returns the cells that have a value.
func typedCells(cells []string) []string {
	return slices.DeleteFunc(
		slices.Clone(cells),
		func(cell string) bool { return cell == "" || cell == UnsavedFormula },
	)
}

// formulaProblem takes what the cell should hold, such as "site".
func formulaProblem(noun string) *Problem {
	return &Problem{
		Kind:    policy.UnsavedFormula,
		Value:   noun,
		Message: fmt.Sprintf("its %s is a formula with no saved result; %s", noun, saveAgainAdvice),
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
