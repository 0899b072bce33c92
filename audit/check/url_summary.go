package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// urlSummary makes one finding of many URLs that were followed.
type urlSummary struct {
	noun    string // what one is called, such as "key URL"
	unit    string // of their values, or empty
	who     string // the agents
	fix     string // for a fault that has no advice of its own
	warning string // what a warning means, to follow a number of URLs
}

// A message names so many causes of each level, and so many URLs of each cause.
const (
	maxCausesNamed = 5
	maxURLsNamed   = 3
)

// finding takes the URLs with the most valuable first. Each that a waiver names
// becomes a part with a result of its own, so that the waiver can accept just that URL.
func (s urlSummary) finding(p *Pass, all []*listedURL) *Finding {
	var rest []*listedURL
	var parts []part
	for _, u := range all {
		if p.waivedPaths[u.path] {
			parts = append(parts, s.part(u))
		} else {
			rest = append(rest, u)
		}
	}
	f := s.summarize(rest)
	f.parts = parts
	if len(parts) > 0 {
		f.Message += fmt.Sprintf(" This leaves out %s that a waiver names.", words.Count(len(parts), "URL"))
	}
	return f
}

func (s urlSummary) part(u *listedURL) part {
	if u.fault == nil {
		f := passed("%s can be indexed by %s.", thePage(u.path), s.who).withFacts(u.path)
		return part{path: u.path, Finding: f}
	}
	f := u.fault
	f.Fix = cmp.Or(f.Fix, s.fix)
	f.URLs = []result.FailedURL{u.failedURL(s.unit)}
	return part{path: u.path, Finding: f}
}

func (s urlSummary) summarize(all []*listedURL) *Finding {
	faulty := slices.DeleteFunc(slices.Clone(all), func(u *listedURL) bool { return u.fault == nil })
	if len(all) == 0 {
		return passed("No other %s was checked.", s.noun).withFacts(0)
	}
	if len(faulty) == 0 {
		return passed("%s can be indexed by %s.", s.allOf(all), s.who).withFacts(len(all))
	}

	f := &Finding{}
	var sentences, fixes []string
	for level := result.LevelError; level <= result.LevelInfo; level++ {
		urls := slices.DeleteFunc(slices.Clone(faulty), func(u *listedURL) bool { return u.fault.level() != level })
		if len(urls) == 0 {
			continue
		}
		headline := s.stake(urls, all) + " " + s.effect(level)
		if f.Status == "" {
			f.Status = urls[0].fault.Status
			f.Severity = highestSeverity(urls)
			f.Found = headline
		}
		causes := groupByReason(urls)
		named := causes[:min(len(causes), maxCausesNamed)]
		sentences = append(sentences, headline+".", s.nameCauses(named, len(causes)))
		for _, cause := range named {
			first := cause[0].fault
			f.withFacts(first.shortReason(), len(cause), cause[0].path).withEvidence(first.Evidence...)
			if fix := cmp.Or(first.Fix, s.fix); !slices.Contains(fixes, fix) {
				fixes = append(fixes, fix)
			}
		}
	}
	f.Message = strings.Join(sentences, " ")
	f.Fix = strings.Join(fixes, "\n")
	s.listFaulty(f, faulty)
	f.harm = harmOfURLs(faulty, len(all))
	return f
}

func (s urlSummary) nameCauses(named [][]*listedURL, total int) string {
	var sentences []string
	for _, cause := range named {
		sentences = append(sentences, cause[0].fault.shortReason()+": "+s.nameURLs(cause)+".")
	}
	if more := total - len(named); more > 0 {
		sentences = append(sentences, "The full list of URLs has "+words.Count(more, "more cause")+".")
	}
	return strings.Join(sentences, " ")
}

// listFaulty involves only the URLs that give the finding its level. So one that newly has it is news.
func (s urlSummary) listFaulty(f *Finding, faulty []*listedURL) {
	for _, u := range faulty {
		f.URLs = append(f.URLs, u.failedURL(s.unit))
		// A URL that was not seen today is not worse than yesterday.
		if u.fault.Status == result.Fail && u.fault.level() == f.level() {
			f.Involves = append(f.Involves, u.path)
		}
	}
}

// harmOfURLs is highest if most of the URLs are lost or were not seen, as when a firewall starts to refuse them.
func harmOfURLs(faulty []*listedURL, total int) harm {
	lost := 0
	for _, u := range faulty {
		if u.fault.level() <= result.LevelUnknown {
			lost++
		}
	}
	switch {
	case lost > total/2:
		return harmByAnswer
	case lost > 0:
		return harmToWhole
	}
	return harmToPart
}

func (s urlSummary) effect(level result.Level) string {
	switch level {
	case result.LevelError:
		return "cannot be indexed"
	case result.LevelUnknown:
		return "could not be checked"
	case result.LevelWarning:
		return s.warning
	}
	return "will be listed under another site of the portfolio"
}

func highestSeverity(urls []*listedURL) result.Severity {
	var highest result.Severity
	for _, u := range urls {
		highest = max(highest, cmp.Or(u.fault.Severity, result.Error))
	}
	return highest
}

// allOf returns, for example, "All 500 key URLs, with 61,000 clicks,".
func (s urlSummary) allOf(urls []*listedURL) string {
	subject := "All " + words.Count(len(urls), s.noun)
	if len(urls) == 1 {
		subject = "The one " + s.noun
	}
	if s.unit == "" {
		return subject
	}
	return subject + ", with " + s.amount(totalValue(urls)) + ","
}

// stake returns, for example, "2 of 500 key URLs, with 7,400 of 61,000 clicks,".
func (s urlSummary) stake(some, all []*listedURL) string {
	subject := words.Number(len(some)) + " of " + words.Count(len(all), s.noun)
	if s.unit == "" {
		return subject
	}
	return fmt.Sprintf("%s, with %s of %s,", subject, words.Number(totalValue(some)), s.amount(totalValue(all)))
}

func (s urlSummary) amount(value int) string {
	return words.Count(value, strings.TrimSuffix(s.unit, "s"))
}

func totalValue(urls []*listedURL) int {
	total := 0
	for _, u := range urls {
		total += u.value
	}
	return total
}

// groupByReason returns the URLs of each cause, with the costliest cause first.
func groupByReason(urls []*listedURL) [][]*listedURL {
	var groups [][]*listedURL
	indexes := map[string]int{}
	for _, u := range urls {
		reason := u.fault.shortReason()
		index, isKnown := indexes[reason]
		if !isKnown {
			index = len(groups)
			indexes[reason] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], u)
	}
	slices.SortStableFunc(groups, func(a, b []*listedURL) int {
		return cmp.Or(cmp.Compare(totalValue(b), totalValue(a)), cmp.Compare(len(b), len(a)))
	})
	return groups
}

func (s urlSummary) nameURLs(urls []*listedURL) string {
	const maxPathBytes = 200
	var names []string
	for _, u := range urls[:min(len(urls), maxURLsNamed)] {
		name := words.Clip(u.path, maxPathBytes)
		if s.unit != "" {
			name += " (" + s.amount(u.value) + ")"
		}
		names = append(names, name)
	}
	if more := len(urls) - len(names); more > 0 {
		names = append(names, words.Number(more)+" more")
	}
	return words.List(names)
}
