package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Problem is one mistake, and all the open findings that it causes.
type Problem struct {
	Number int // its place in Report.Problems, from 1
	Level  result.Level
	// Title states the fault, Effect what it costs, and Fix how to repair it.
	Title, Effect, Fix string
	// Findings has the new and worse ones first, and News counts those.
	Findings []result.Finding
	News     int
	// Sites is empty for a problem with the run itself.
	Sites []*result.Site
}

// mistake is the same for the findings of one problem.
type mistake struct {
	level                     result.Level
	title, check, clause, why string
}

func mistakeOf(r *result.Result) mistake {
	// Several checks can find that a site is closed. To a reader that is one problem.
	if r.ClosedTo != "" {
		return mistake{level: r.Level(), why: r.ClosedTo}
	}
	return mistake{
		level:  r.Level(),
		title:  r.Title,
		check:  r.Check,
		clause: cmp.Or(r.Clause(), r.Expectation),
		why:    cmp.Or(r.Mistake, r.Signature, r.ID),
	}
}

// problems groups findings, which must be in order of rank. Within a level,
// a problem with news comes first, and then the one with the most sites.
func problems(findings []result.Finding) []Problem {
	var all []Problem
	indexes := map[mistake]int{}
	for _, f := range findings {
		key := mistakeOf(f.Result)
		if _, seen := indexes[key]; !seen {
			indexes[key] = len(all)
			all = append(all, Problem{Level: f.Level(), Title: TitleOf(f.Result), Effect: EffectOf(f.Result)})
		}
		p := &all[indexes[key]]
		p.Findings = append(p.Findings, f)
		if f.Trend == result.New || f.Trend == result.Worse {
			p.News++
		}
	}
	for i := range all {
		all[i].Sites = sitesOf(all[i].Findings)
		all[i].Fix = sharedFix(all[i].Findings)
	}
	slices.SortStableFunc(all, func(a, b Problem) int {
		return cmp.Or(byRank(a.Findings[0], b.Findings[0]), cmp.Compare(len(b.Sites), len(a.Sites)))
	})
	for i := range all {
		all[i].Number = i + 1
	}
	return all
}

// sitesOf returns each site of the findings once.
func sitesOf(findings []result.Finding) []*result.Site {
	var sites []*result.Site
	seen := map[*result.Site]bool{}
	for _, f := range findings {
		if !seen[f.Site] && !f.Site.IsPlaceholder() {
			sites = append(sites, f.Site)
		}
		seen[f.Site] = true
	}
	return sites
}

// sharedFix returns the lines that most of the findings' advice starts with, or else one site's advice.
func sharedFix(findings []result.Finding) string {
	first := findings[0]
	if len(findings) == 1 || first.Fix == "" {
		return first.Fix
	}
	byFirstLine := map[string][][]string{}
	var usual [][]string
	for _, f := range findings {
		lines := strings.Split(strings.ReplaceAll(f.Fix, f.Site.Site, check.AnySite), "\n")
		byFirstLine[lines[0]] = append(byFirstLine[lines[0]], lines)
		alike := byFirstLine[lines[0]]
		if len(alike) > len(usual) {
			usual = alike
		}
	}
	if shared := sharedLines(usual); len(usual) > len(findings)/2 && len(shared) > 0 {
		return strings.Join(shared, "\n")
	}
	return "For example, on " + SiteName(first.Site) + ": " + first.Fix
}

// sharedLines returns the lines that all the texts start with.
func sharedLines(texts [][]string) []string {
	shared := texts[0]
	for _, lines := range texts[1:] {
		for len(shared) > len(lines) || !slices.Equal(shared, lines[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
	}
	// A line that ends in a colon leads to lines that differ.
	if len(shared) > 0 && strings.HasSuffix(shared[len(shared)-1], ":") {
		return shared[:len(shared)-1]
	}
	return shared
}

// Example returns the message of the first finding. It names the site if there are several.
func (p *Problem) Example() string {
	first := p.Findings[0]
	if len(p.Sites) <= 1 {
		return first.Message
	}
	return "For example, on " + SiteName(first.Site) + ": " + first.Message
}

// Tag names the problem's clauses and checks, to stand beside its title.
func (p *Problem) Tag() string {
	var tags []string
	for _, f := range p.Findings {
		if tag := TagOf(f.Result); !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return strings.Join(tags, ", ")
}

// Where counts the sites and names the first few. For a problem with the run itself, it counts the cases.
func (p *Problem) Where() string {
	if p.Sites == nil {
		return words.Count(len(p.Findings), "case")
	}
	return words.Count(len(p.Sites), "site") + ": " + words.List(SiteNames(p.Sites))
}

// ProblemOf returns the problem that one of the view's open results belongs to, or nil.
func (v *Report) ProblemOf(r *result.Result) *Problem { return v.problemOf[r] }

// rankByProblem finds the problems, and puts the findings of one rank in their order.
func (v *Report) rankByProblem() {
	v.Problems = problems(v.Open)
	v.problemOf = make(map[*result.Result]*Problem, len(v.Open))
	v.Open = v.Open[:0]
	for i := range v.Problems {
		p := &v.Problems[i]
		v.Open = append(v.Open, p.Findings...)
		for _, f := range p.Findings {
			v.problemOf[f.Result] = p
		}
	}
	slices.SortStableFunc(v.Open, byRank)
}

// CriticalSites returns the sites that have a critical error, in the order of the findings.
func (v *Report) CriticalSites() []*result.Site {
	end := slices.IndexFunc(v.Open, func(f result.Finding) bool { return f.Level() != result.LevelCritical })
	if end < 0 {
		end = len(v.Open)
	}
	return sitesOf(v.Open[:end])
}
