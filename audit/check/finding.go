package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Finding is what a check found. Start one with failed, unknown or passed.
type Finding struct {
	Status  result.Status
	Message string // whole sentences, with the effect first
	Title   string // the fault in a few plain words, if this case has a better one than its check
	// Facts are the values that identify the mistake, without line numbers. Findings with the
	// same facts on several sites are one problem. A finding without facts is a problem of its own.
	Facts []string
	// Details are the other values that the message states. Sites share an alert if these are the same too.
	Details  []string
	Evidence []result.Evidence

	Severity result.Severity // if this case differs from the default; it can only lower an expectation's
	Found    string          // what is there instead, in a few words; by default the check's title
	Fix      string          // if this case needs other advice than the check's
	// Involves lists the agents and rules that are at fault besides those in the evidence.
	Involves []string
	// DueToOutage is set if it is unknown for the same reason that robots.txt is.
	DueToOutage bool
	// IsOutage is set if it says that the site was not seen.
	IsOutage bool
	// Critical is set if the whole site is lost, or is open and should be closed. It counts only for an error.
	Critical bool

	// URLs are those at fault, out of the many that were judged.
	URLs []result.FailedURL

	closedTo string // the search engines that lose the whole site
	harm     harm
	extent   result.Extent
	silence  silence
	reason   string // why a URL fails, in a few words that are the same for all URLs with that cause
	parts    []part
	// minorEvidence is how many entries at the end of Evidence are of cases with a lower severity.
	minorEvidence int
}

// harm orders the ways in which one check can fail. The history stores it, so no value may change.
type harm int

const (
	harmToPart   harm = iota // the usual kind, where a part is lost or open
	harmToWhole              // a whole page or file is kept out of search results, or is open
	harmByAnswer             // the server does not give the page or file at all
)

// LacksAnswers reports whether the server does not give the result's page, or most of its list of pages.
func LacksAnswers(r *result.Result) bool { return harm(r.Harm) == harmByAnswer }

func (f *Finding) withHarm(h harm) *Finding {
	f.harm = h
	return f
}

// targets returns the URLs of the cases that give the finding its severity, each once.
func (f *Finding) targets() []string {
	var urls []string
	for _, evidence := range f.Evidence[:len(f.Evidence)-f.minorEvidence] {
		if evidence.URL != "" {
			urls = append(urls, evidence.URL)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}

// part is the finding on one URL that is reported apart from the rest of its list.
type part struct {
	path string
	*Finding
}

func (f *Finding) withReason(reason string) *Finding {
	f.reason = reason
	return f
}

func (f *Finding) shortReason() string { return cmp.Or(f.reason, f.Found) }

func (f *Finding) isCriticalAt(severity result.Severity) bool {
	return f.Critical && f.Status == result.Fail && severity == result.Error
}

// silence is why a check has no result, although all may not be well.
type silence int

const (
	hasResult silence = iota
	doesNotApply
	couldNotLook
)

// notChecked says that the check does not apply to the site as it is now. An earlier finding is withdrawn.
func notChecked() *Finding { return &Finding{silence: doesNotApply} }

// sourceUnseen says that the home page or the access log could not be read. An earlier finding stays open.
func sourceUnseen() *Finding { return &Finding{silence: couldNotLook} }

func passed(format string, args ...any) *Finding {
	return &Finding{Status: result.Pass, Message: fmt.Sprintf(format, args...)}
}

func failed(format string, args ...any) *Finding {
	return &Finding{Status: result.Fail, Message: fmt.Sprintf(format, args...)}
}

func unknown(format string, args ...any) *Finding {
	return &Finding{Status: result.Unknown, Message: fmt.Sprintf(format, args...), Found: "Could not be checked"}
}

// withFacts adds facts. Where a check has several messages, start with a word that tells them apart.
func (f *Finding) withFacts(facts ...any) *Finding {
	for _, fact := range facts {
		f.Facts = append(f.Facts, fmt.Sprint(fact))
	}
	return f
}

func (f *Finding) withDetails(details ...any) *Finding {
	for _, detail := range details {
		f.Details = append(f.Details, fmt.Sprint(detail))
	}
	return f
}

func (f *Finding) withTitle(title string) *Finding {
	f.Title = title
	return f
}

func (f *Finding) withEvidence(evidence ...result.Evidence) *Finding {
	f.Evidence = append(f.Evidence, evidence...)
	return f
}

// atLine adds a line of robots.txt as evidence.
func (f *Finding) atLine(line int) *Finding { return f.withEvidence(result.Evidence{Line: line}) }

func (f *Finding) withSeverity(severity result.Severity) *Finding {
	f.Severity = severity
	return f
}

func (f *Finding) withFound(found string) *Finding {
	f.Found = found
	return f
}

func (f *Finding) withFix(fix string) *Finding {
	f.Fix = fix
	return f
}

// undecidedFix is the advice when a proof runs out of work.
const undecidedFix = "Simplify the rules that have many wildcards."

// undecided is the finding when a proof has run out of work.
func undecided(err error) *Finding {
	return unknown("This could not be checked: %s.", err).withFacts("undecided").withFix(undecidedFix)
}

// rulesUnknown is the finding of an expectation on rules that could not be read.
func rulesUnknown(robotsTxt *web.RobotsTxt) *Finding {
	f := unknown("This could not be checked, because robots.txt %s.", robotsTxt.Describe())
	f.DueToOutage = true
	return f.withFacts(robotsTxt.Facts()...)
}

// cases merges the cases of one mistake into one finding.
type cases struct {
	worst *Finding // the first of the highest severity
	// evidence is that of the cases with that severity, and minor is that of the others.
	evidence, minor []result.Evidence
	count           int
}

func (c *cases) add(f *Finding) {
	c.count++
	switch {
	case c.worst == nil || f.Severity > c.worst.Severity:
		c.worst = f
		// The first evidence is the one that the message is about.
		c.minor = slices.Concat(c.evidence, c.minor)
		c.evidence = slices.Clone(f.Evidence)
	case f.Severity == c.worst.Severity:
		c.evidence = append(c.evidence, f.Evidence...)
	default:
		c.minor = append(c.minor, f.Evidence...)
	}
}

// merged returns the worst case with a count of the others, or nil if there is none.
func (c *cases) merged() *Finding {
	if c.worst == nil {
		return nil
	}
	f := c.worst
	f.Evidence = slices.Concat(c.evidence, c.minor)
	f.minorEvidence = len(c.minor)
	others := c.count - 1
	if others > 0 {
		f.Message += " There " + words.Plural(others, "is ", "are ") + words.Count(others, "more case") + " like it."
	}
	return f.withDetails(others)
}

// fromNotes makes a finding of the first few notes, and counts the rest.
func fromNotes(start func(string, ...any) *Finding, notes []web.Note) *Finding {
	const shown = 3
	f := start("").withFacts(len(notes))
	var sentences []string
	for i, note := range notes {
		if i == shown && len(notes) > shown+1 {
			sentences = append(sentences, "There are "+words.Number(len(notes)-shown)+" more like these")
			break
		}
		sentences = append(sentences, note.Sentence)
		f.withFacts(note.Facts...)
	}
	f.Message = strings.Join(sentences, ". ") + "."
	return f
}
