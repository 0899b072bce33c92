package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Expectation is one thing that must hold of a site, for one target. A [Template]
// makes it, and it must not be changed afterwards, because sites share it.
type Expectation struct {
	*Syntax
	Target string // as written
	// Path is the target as an escaped path or pattern. It is empty for a keyword, a list or a URL on any host.
	Path     string
	Exact    bool // Path is one URL, not a pattern
	Except   []string
	Site     origin.Origin // the target, if that is a site
	File     *robots.File  // the target, if that is a file
	Agents   crawlers.Selection
	Severity result.Severity

	List   *URLList // the target, if that is a file of key URLs
	Listed Listed   // zero unless the target is one URL of such a file
	Sample int      // how many URLs to request, if the target stands for many

	Trust403  bool
	WholeSite bool
	LiveOnly  bool

	// Identity tells expectations apart. The same one that is reached twice counts once.
	Identity string
	// Label says it in brief. The URLs of one file share a label.
	Label string
	// Names are those of its clauses in the written policy, sorted. Several clauses may ask for the same.
	Names []string
	// Who names its agents in a sentence.
	Who string

	agentNames, exceptAgentNames []string        // as written, but sorted and in their standard spelling
	origins                      []origin.Origin // of the full URLs in it
}

// Region returns the URLs that the expectation covers, unless it is Exact.
func (e *Expectation) Region() robots.Region {
	return robots.Region{Match: []string{e.Path}, Except: e.Except}
}

// Clauses returns its names, or else its label.
func (e *Expectation) Clauses() []string {
	if e.Names != nil {
		return e.Names
	}
	return []string{words.Visible(e.Label)}
}

// DependsOnSite reports whether the expectation may suit some sites and not others.
func (e *Expectation) DependsOnSite() bool { return len(e.origins) > 0 || e.List != nil }

// Mismatches returns an error for each full URL in the expectation that is
// not on the site, and one if its list has nothing usable for the site.
func (e *Expectation) Mismatches(site *Site) []error {
	var mismatches []error
	if e.List != nil {
		if err := e.listFault(site.Origin); err != nil {
			mismatches = append(mismatches, err)
		}
	}
	for _, named := range e.origins {
		if named != site.Origin && !site.Origin.IsZero() {
			mismatches = append(mismatches, fmt.Errorf(
				"this expectation names a URL on %s, but applies to %s; write only the path", named, site.Origin))
		}
	}
	return mismatches
}

// label says an expectation in brief, given what stands for its target.
func (e *Expectation) label(target string) string {
	label := e.Key + ": " + target
	if e.hasOwnAgents() {
		label += " for " + strings.Join(e.agentNames, ", ")
	}
	if len(e.exceptAgentNames) > 0 {
		label += ", not " + strings.Join(e.exceptAgentNames, ", ")
	}
	if len(e.Except) > 0 {
		label += ", except " + strings.Join(e.Except, ", ")
	}
	if e.WholeSite {
		label += ", whole site"
	}
	if e.Trust403 {
		label += ", status 403"
	}
	return label
}

// Distinct keeps each expectation once, at its first place, with its highest severity,
// its largest sample and all its names.
func Distinct(expectations []*Expectation) []*Expectation {
	var distinct []*Expectation
	indexes := make(map[string]int, len(expectations))
	for _, e := range expectations {
		index, repeated := indexes[e.Identity]
		if repeated {
			distinct[index] = distinct[index].mergedWith(e)
			continue
		}
		indexes[e.Identity] = len(distinct)
		distinct = append(distinct, e)
	}
	keepTrainingIdentity(distinct, indexes)
	return distinct
}

func (e *Expectation) mergedWith(other *Expectation) *Expectation {
	graver := e
	if other.Severity > e.Severity {
		graver = other
	}
	sample := max(e.Sample, other.Sample)
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Names, other.Names))))
	if graver.Sample == sample && slices.Equal(graver.Names, names) {
		return graver
	}
	merged := *graver
	merged.Sample = sample
	merged.Names = names
	return &merged
}
