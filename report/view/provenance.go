package view

import (
	"cmp"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// ProvenanceText says which program and policy a report rests on. It is empty for a report of the first release.
func ProvenanceText(p result.Provenance) string {
	if p == (result.Provenance{}) {
		return ""
	}
	policy := "Policy"
	if p.Version != "" {
		policy += " version " + p.Version + ","
	}
	return policy + " SHA-256 " + p.PolicyHash + ". Checked by robotsaudit " + cmp.Or(p.Tool, "(unknown version)") + "."
}

// FileText says which file was judged for a site, and when it was read. It is empty if there was none.
func FileText(robots result.Robots) string {
	if robots.SHA256 == "" || robots.Read.IsZero() {
		return ""
	}
	return "robots.txt was read at " + ReadAt(robots) + ", and has the SHA-256 " + robots.SHA256 + "."
}

// ReadAt says when a site's robots.txt was requested. It is empty if that is not known.
func ReadAt(robots result.Robots) string {
	if robots.Read.IsZero() {
		return ""
	}
	return robots.Read.UTC().Format(time.DateTime) + " UTC"
}

// EditionTexts has a sentence for each policy and release of the period.
func (v *Report) EditionTexts() []string {
	texts := make([]string, len(v.Editions))
	for i, edition := range v.Editions {
		texts[i] = "From " + Day(edition.Since) + ": " + ProvenanceText(edition.Provenance)
	}
	return texts
}

// Demands returns a sentence for each thing that the policy asks, after the name of its clause.
func (v *Report) Demands() []string {
	var sentences []string
	for _, clause := range v.Clauses {
		for _, demand := range clause.Demands {
			sentence := demand.Text + "."
			if clause.IsNamed {
				sentence = clause.Name + ": " + sentence
			}
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// DefaultChecksText follows the demands in a list of what was checked.
const DefaultChecksText = "Unless they are turned off, standard checks also look for mistakes in each site's " +
	"robots.txt, home page and certificate."
