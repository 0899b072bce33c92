package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Finding IDs are made from the identities in this file, and users' history and
// notes are stored under those IDs. So no text here may ever change, however
// messages are reworded. None of it is shown to anyone.

// identity tells expectations apart. The target is in its canonical form.
func (e *Expectation) identity(target string) string {
	var options string
	if e.hasOwnAgents() {
		options += " for " + strings.Join(e.agentNames, ", ")
	}
	if len(e.exceptAgentNames) > 0 {
		options += ", not " + strings.Join(e.exceptAgentNames, ", ")
	}
	if len(e.Except) > 0 {
		options += ", except " + strings.Join(e.Except, ", ")
	}
	if e.WholeSite {
		options += ", whole site"
	}
	if e.Trust403 {
		options += ", status 403"
	}
	// Agents' names ignore letter case. Paths do not, so the exceptions follow once more.
	parts := append([]string{e.Key, target, strings.ToLower(options)}, e.Except...)
	return strings.Join(parts, "\n")
}

// These are the identities of "blocked: /" for the crawlers that train AI.
const (
	allTrainingIdentity  = "blocked\n/\n for ai-training"
	mainTrainingIdentity = "blocked\n/\n for ai-training-main"
	// MinorTrainingIdentity is that of the warning in the policy no-ai-training.
	MinorTrainingIdentity = "blocked\n/\n for ai-training, not ai-training-main"
)

// keepTrainingIdentity gives the expectation on the main crawlers the identity of the one on all, unless the
// list has both. Users have notes under that ID from when the error of no-ai-training was about all of them.
func keepTrainingIdentity(expectations []*Expectation, indexes map[string]int) {
	main, hasMain := indexes[mainTrainingIdentity]
	_, hasAll := indexes[allTrainingIdentity]
	if hasMain && !hasAll {
		expectations[main] = new(*expectations[main])
		expectations[main].Identity = allTrainingIdentity
	}
}

func (l *URLList) identity() string {
	return strings.Join(
		[]string{"from", filepath.ToSlash(l.File), strings.ToLower(l.Sheet), strings.ToLower(l.Column)},
		"\t",
	)
}

// IdentityOfURL is that of the result for one URL out of the many that the expectation requests.
func (e *Expectation) IdentityOfURL(path string) string { return e.Identity + "\nurl\t" + path }

// Identity tells waivers apart, wherever they stand in the config.
func (w *Waiver) Identity() string { return fmt.Sprint(w.Checks, w.Targets, w.Reason) }

// Identity tells rows apart by what is wrong with them, because rows move.
func (r *UnreadRow) Identity() string {
	value := words.Quote(r.Value)
	var fault string
	switch r.Fault {
	case NotASite:
		fault = value + " is not a site; write a domain such as example.com, or an http or https URL"
	case HasAtSign:
		fault = "a site with an @ in it is an e-mail address or holds a password; " +
			"give only the domain, and any password as basic_auth"
	case NoSite:
		fault = "it has no site, only " + value + "; add one, or clear the row"
	case ExtraCells:
		fault = "it has more cells than the header; put quotes around a cell that holds several sites"
	case StrayQuote:
		fault = `it has a stray quote ("); remove it, or save the list from a spreadsheet`
	case UnclosedQuote:
		fault = `it has a quote (") that is not closed, which hides the rows down to ` + r.Value + "; remove it"
	case UnsavedFormula:
		fault = "formula " + r.Value
	case UnknownPolicy:
		// A built-in policy that was added later must not change the text.
		policies := slices.DeleteFunc(slices.Clone(r.Policies), func(name string) bool { return name == "ai-visible" })
		fault = value + " is not a known policy; use " + words.Or(policies)
		if nearest, ok := words.Nearest(r.Value, policies); ok {
			fault = value + " is not a known policy; did you mean " + words.Quote(nearest) + "?"
		}
	}
	return r.File + fault
}
