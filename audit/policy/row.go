package policy

import (
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// RowCheck is the ID of the check that reports an [UnreadRow].
const RowCheck = "list-row"

// UnreadRow is a row of a site list that could not be read, so its site may be unaudited.
type UnreadRow struct {
	File    string
	Line    int
	Sites   []origin.Origin // those that could be read
	Labels  result.Labels
	Fault   RowFault
	Value   string // the text at fault, if the fault has one
	Message string
	// Policies are the known policies, for the fault UnknownPolicy.
	Policies []string
}

// RowFault is why a row could not be read.
type RowFault int

// The faults of a row. A fault has no value unless its comment describes one.
const (
	NotASite       RowFault = iota + 1 // the value is the text that is not a site
	HasAtSign                          // the text is left out, because it may hold a password
	NoSite                             // the value is the text of the other cells
	ExtraCells                         // the row is longer than the header
	StrayQuote                         // the row cannot be split into cells
	UnclosedQuote                      // the value is the number of the last row that the quote hides
	UnknownPolicy                      // the value is the policy's name
	UnsavedFormula                     // the value is what the cell should hold: "site" or "policy"
)
