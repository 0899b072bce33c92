package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// maxTopURLs is how many failing URLs a checklist names.
const maxTopURLs = 5

// TopURLs returns a line for each of a result's most valuable failing URLs, and one that counts the rest.
func TopURLs(r *result.Result) []string {
	var lines []string
	for _, failed := range r.URLs[:min(len(r.URLs), maxTopURLs)] {
		lines = append(lines, urlLine(failed))
	}
	if rest := len(r.URLs) - maxTopURLs; rest > 0 {
		lines = append(lines, fmt.Sprintf("and %s more, which the workbook and the JSON list", words.Number(rest)))
	}
	return lines
}

// WithURLs returns the results that list failing URLs, worst first. Waived ones are among them.
func (v *Report) WithURLs() []result.Finding {
	var all []result.Finding
	for _, site := range v.Sections {
		for i := range site.Results {
			if r := &site.Results[i]; len(r.URLs) > 0 && !IsSkipped(r) {
				all = append(all, result.Finding{Result: r, Site: site})
			}
		}
	}
	slices.SortStableFunc(all, byRank)
	return all
}

// LevelOfURL returns the level of one of the result's URLs. The result's severity and waiver hold for all of them.
func LevelOfURL(r *result.Result, failed *result.FailedURL) result.Level {
	return max(r.Level(), failed.Level)
}

func byRank(a, b result.Finding) int { return cmp.Compare(a.Rank(), b.Rank()) }

func urlLine(failed result.FailedURL) string {
	var facts []string
	if failed.Value > 0 {
		facts = append(facts, valueText(failed.Value, failed.Unit))
	}
	if failed.Status != 0 {
		facts = append(facts, fmt.Sprint("status ", failed.Status))
	}
	if failed.Via != "" {
		facts = append(facts, "via "+failed.Via)
	}
	if failed.FinalURL != "" && failed.FinalURL != failed.URL {
		facts = append(facts, "ends at "+failed.FinalURL)
	}
	line := failed.URL
	if len(facts) > 0 {
		line += " (" + strings.Join(facts, ", ") + ")"
	}
	if failed.Reason != "" {
		line += ": " + failed.Reason
	}
	return words.Visible(line)
}

// valueOf adds up what the URLs earn. Clicks and links cannot be added, so only the first URL's unit counts.
func valueOf(urls []result.FailedURL) int {
	total := 0
	for _, failed := range urls {
		if failed.Unit == urls[0].Unit {
			total += failed.Value
		}
	}
	return total
}

// valueText returns a text such as "7,400 clicks". The unit is in the plural.
func valueText(value int, unit string) string {
	return strings.TrimSpace(words.Number(value) + " " + words.Plural(value, strings.TrimSuffix(unit, "s"), unit))
}

// URLOn returns the URL of a path on the site. It is empty for a file on its own, and for text that is no path.
func URLOn(site *result.Site, path string) string {
	isPath := path == "" || strings.HasPrefix(path, "/")
	if !isPath || !strings.Contains(site.Site, "://") {
		return ""
	}
	return site.Site + path
}
