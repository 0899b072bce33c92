package lint

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// folded gathers the repeats of one mistake into one finding.
type folded struct {
	worst    *Finding // the first of the highest severity
	evidence []Evidence
	count    int
}

// add takes in a finding, or nil for none.
func (f *folded) add(finding *Finding) {
	if finding == nil {
		return
	}
	f.count++
	if f.worst == nil || finding.Severity > f.worst.Severity {
		f.worst, f.evidence = finding, append(slices.Clip(finding.Evidence), f.evidence...)
	} else if len(f.evidence) < MaxEvidence {
		f.evidence = append(f.evidence, finding.Evidence...)
	}
}

func (f *folded) addLine(line int, flaw flaw) {
	if f.worst == nil || flaw.severity > f.worst.Severity {
		f.add(flaw.at(line))
	} else if f.count++; len(f.evidence) < MaxEvidence {
		f.evidence = append(f.evidence, Evidence{Line: line})
	}
}

func (f *folded) finding() *Finding {
	if f == nil || f.worst == nil {
		return nil
	}
	f.worst.Evidence = f.evidence
	switch more := f.count - 1; {
	case f.count == MaxEvidence:
		f.worst.Message += " There are at least " + words.Count(more, "more case") + " like it."
	case more > 0:
		f.worst.Message += " There " + words.Plural(more, "is ", "are ") + words.Count(more, "more case") + " like it."
	}
	return f.worst
}
