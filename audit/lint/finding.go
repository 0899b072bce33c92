package lint

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Severity is how much a failure matters.
type Severity int

// The severities, in rising order. Error is kept for what costs a site traffic or privacy.
const (
	Off Severity = iota
	Info
	Warning
	Error
)

var severityNames = []string{"off", "info", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, string(text))
	if i < 0 {
		return fmt.Errorf("%s is not a severity; %s", words.Quote(string(text)), words.Suggest(string(text), severityNames))
	}
	*s = Severity(i)
	return nil
}

// Doc is what people are told about a check, wherever it is shown.
type Doc struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"` // by default
	Title    string   `json:"title"`    // the problem, in a few plain words
	Expected string   `json:"expected"` // what a healthy site has instead
	Why      string   `json:"why"`
	Fix      string   `json:"fix"`
}

// Finding is a mistake that a check found.
type Finding struct {
	Check     *Doc
	Message   string
	Evidence  []Evidence
	Severity  Severity // where this case is graver or milder than the check's default
	Fix       string   // where this case needs other advice than the check's
	Undecided bool     // the proof ran past its work bound
}

// UndecidedFix is the advice when a proof runs past its work bound.
const UndecidedFix = "Simplify the rules that have many wildcards."

// MaxEvidence is how many entries of evidence a finding keeps.
const MaxEvidence = 25

// Evidence shows a finding to be true.
type Evidence struct {
	Agents []string `json:"agents,omitempty"`
	URL    string   `json:"url,omitempty"`  // a path with its query
	Line   int      `json:"line,omitempty"` // of robots.txt
	Text   string   `json:"text,omitempty"` // of that line; filled in by the audit
}

// Witness returns the evidence that agents get a verdict on a URL. It points to
// the deciding rule or, if none matches, to the group that lacks one.
func Witness(agents []robots.Agent, url string, verdict robots.Verdict) Evidence {
	evidence := Evidence{Agents: crawlers.Names(agents), URL: url, Line: verdict.Line()}
	if verdict.Rule == nil && verdict.Group != nil {
		evidence.Line = verdict.Group.Line()
		if len(agents) > 0 {
			if i := slices.IndexFunc(verdict.Group.Names, func(n robots.Name) bool { return n.Is(agents[0].String()) }); i >= 0 {
				evidence.Line = verdict.Group.Names[i].Line
			}
		}
	}
	return evidence
}

// Cite names a rule and its line in a sentence.
func Cite(rule *robots.Rule) string {
	if rule.Implied {
		return fmt.Sprintf("the Allow for its index page (line %d)", rule.Line)
	}
	return fmt.Sprintf("%s (line %d)", words.Quote(rule.String()), rule.Line)
}
