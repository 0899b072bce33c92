package audit

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Verdict says whether anything at or above FailOn failed (Fail), or else is
// unknown (Unknown), or neither (Pass).
func (r *Report) Verdict() Status {
	verdict := Pass
	for _, site := range r.WithRun() {
		for _, result := range site.Results {
			if result.Severity >= r.FailOn && result.Status == Fail {
				return Fail
			} else if result.Severity >= r.FailOn && result.Status == Unknown {
				verdict = Unknown
			}
		}
	}
	return verdict
}

// Decision is the verdict as a launch gate gives it. Unknown is no-go.
func (r *Report) Decision() string {
	switch r.Verdict() {
	case Fail:
		return "NO-GO"
	case Unknown:
		return "NO-GO (not everything could be checked)"
	default:
		return "GO"
	}
}

// WithRun returns the sites, preceded by a stand-in that holds the notices.
// The stand-in has no key and no status.
func (r *Report) WithRun() []*Site {
	return append([]*Site{{Site: "(this run)", Results: r.Notices}}, r.Sites...)
}

// Finding is a root cause, and its site.
type Finding struct {
	*Result
	Site *Site
}

// Rank orders results by how much they matter, lowest first.
func (r *Result) Rank() int {
	switch {
	case r.Status == Fail && r.Severity == lint.Error:
		return 0
	case r.Status == Unknown:
		return 1
	case r.Status == Fail && r.Severity == lint.Warning:
		return 2
	case r.Status == Fail:
		return 3
	case r.Status == Waived:
		return 4
	}
	return 5
}

// Findings returns the open findings, worst first, and the waived ones.
func (r *Report) Findings() (open, waived []Finding) {
	for _, site := range r.WithRun() {
		for _, result := range site.Results {
			if result.IsFinding() && result.Status == Waived {
				waived = append(waived, Finding{result, site})
			} else if result.IsFinding() {
				open = append(open, Finding{result, site})
			}
		}
	}
	slices.SortStableFunc(open, func(a, b Finding) int { return a.Rank() - b.Rank() })
	return open, waived
}

// Tally counts sites by status, and their findings.
type Tally struct {
	At      time.Time `json:"at"`
	Fail    int       `json:"fail"`
	Unknown int       `json:"unknown"`
	Warn    int       `json:"warn"`
	Pass    int       `json:"pass"`

	Open     int `json:"-"` // findings that are not waived, new and worse ones included
	New      int `json:"-"`
	Worse    int `json:"-"`
	Resolved int `json:"-"`
	Waived   int `json:"-"`
}

// Statuses lists a site's statuses, worst first.
var Statuses = []Status{Fail, Unknown, Warn, Pass}

// Counts returns the number of sites for each of [Statuses].
func (t Tally) Counts() []int { return []int{t.Fail, t.Unknown, t.Warn, t.Pass} }

// Sites returns the number of sites.
func (t Tally) Sites() int { return t.Fail + t.Unknown + t.Warn + t.Pass }

// Add counts a site in.
func (t *Tally) Add(site *Site) {
	switch site.Status {
	case Fail:
		t.Fail++
	case Unknown:
		t.Unknown++
	case Warn:
		t.Warn++
	case Pass:
		t.Pass++
	}
	t.Resolved += len(site.Resolved)
	for _, r := range site.Results {
		switch {
		case !r.IsFinding():
			continue
		case r.Status == Waived:
			t.Waived++
			continue
		case r.Trend == New:
			t.New++
		case r.Trend == Worse:
			t.Worse++
		}
		t.Open++
	}
}

// Tally counts the whole report.
func (r *Report) Tally() Tally {
	tally := Tally{At: r.Started}
	for _, site := range r.WithRun() {
		tally.Add(site)
	}
	return tally
}

// Headline is the report in one sentence.
func (t Tally) Headline() string {
	var parts []string
	for i, phrase := range [][2]string{{"fails", "fail"}, {"could not be checked", "could not be checked"}, {"has warnings", "have warnings"}, {"passes", "pass"}} {
		if n := t.Counts()[i]; n > 0 {
			parts = append(parts, words.Number(n)+" "+words.Plural(n, phrase[0], phrase[1]))
		}
	}
	return words.Count(t.Sites(), "site") + ": " + words.List(parts) + "."
}

// Problem is one kind of finding, across sites.
type Problem struct {
	Finding // the worst case
	Title   string
	Sites   int
}

// Problems groups findings, given worst first, by what is wrong. The worst and
// most widespread come first.
func Problems(findings []Finding) []Problem {
	titles := map[string]string{}
	for _, doc := range Docs() {
		titles[doc.ID] = doc.Title
	}
	type kind struct {
		rank               int
		check, expectation string
	}
	var problems []Problem
	places, last := map[kind]int{}, map[kind]*Site{}
	for _, f := range findings {
		key := kind{f.Rank(), f.Check, f.Expectation}
		if _, seen := places[key]; !seen {
			title := titles[f.Check]
			if f.Status == Unknown && f.Expectation != "" {
				title = "Could not be checked: " + f.Expectation
			} else if strings.ContainsAny(f.Target, "/*") {
				title += ": " + briefly(f.of)
			}
			places[key], problems = len(problems), append(problems, Problem{Finding: f, Title: title})
		}
		if last[key] != f.Site && f.Site.Key != "" {
			problems[places[key]].Sites++
		}
		last[key] = f.Site
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(a.Rank()-b.Rank(), b.Sites-a.Sites) })
	return problems
}

// Candidates returns the sites that are not live.
func (r *Report) Candidates() []*Site {
	return slices.DeleteFunc(slices.Clone(r.Sites), func(s *Site) bool { return s.Candidate == "" })
}
