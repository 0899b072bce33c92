package view

import (
	"cmp"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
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

// EditionTexts has a sentence for each policy and release of the period, and after it one for each new demand.
func (v *Report) EditionTexts() []string {
	var texts []string
	isTold := map[string]bool{}
	for i, edition := range v.Editions {
		text := "From " + Day(edition.Since) + ": " + ProvenanceText(edition.Provenance)
		if i > 0 && edition.Version == v.Editions[i-1].Version && edition.PolicyHash != v.Editions[i-1].PolicyHash {
			text += " The hash also changes with the list of sites and the waivers."
		}
		texts = append(texts, text)
		for _, clause := range edition.Clauses {
			for _, demand := range clause.Demands {
				if sentence := demandText(clause, demand); !isTold[sentence] {
					isTold[sentence] = true
					texts = append(texts, "Required from "+Day(edition.Since)+": "+sentence)
				}
			}
		}
	}
	return texts
}

func demandText(clause result.Clause, demand result.Demand) string {
	if clause.IsNamed {
		return clause.Name + ": " + demand.Text + "."
	}
	return demand.Text + "."
}

// Demands returns a sentence for each thing that the policy asks, with the number of its sites.
func (v *Report) Demands() []string {
	sites := map[string]int{}
	lastSite := map[string]int{} // the URLs of one file count once for a site
	for i := range v.Sites {
		for j := range v.Sites[i].Results {
			if expectation := v.Sites[i].Results[j].Expectation; lastSite[expectation] != i+1 {
				sites[expectation]++
				lastSite[expectation] = i + 1
			}
		}
	}
	var sentences []string
	for _, clause := range v.Clauses {
		for _, demand := range clause.Demands {
			sentences = append(
				sentences,
				"Required on "+words.Count(sites[demand.Expectation], "site")+": "+demandText(clause, demand),
			)
		}
	}
	return sentences
}

// DefaultChecksText follows the demands in a list of what was checked.
const DefaultChecksText = "The standard checks look for mistakes in robots.txt, the home page and the certificate."
