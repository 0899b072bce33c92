package check

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// table lists every check, in the order of the reference page. Each list is at the top of its own file.
var table = slices.Concat(
	ruleExpectations,
	sitemapExpectations,
	indexableExpectations,
	hiddenExpectations,
	assetExpectations,
	variantExpectations,
	redirectExpectations,
	servedExpectations,
	templateExpectations,

	fetchChecks,
	certificateChecks,
	homeChecks,
	contentChecks,
	syntaxChecks,
	valueChecks,
	signalChecks,
	accessChecks,
	groupChecks,
	sitemapChecks,
	cdnChecks,
	pastChecks,
	logChecks,
	noticeChecks,
)

// All returns every expectation, and then every check. The caller must not change them.
func All() []*Check { return table }

// Expectations returns the kinds of expectation.
func Expectations() []*Check { return where(func(c *Check) bool { return c.Expectation != nil }) }

// Checks returns the checks that run without being asked for.
func Checks() []*Check { return where(func(c *Check) bool { return c.Expectation == nil }) }

func where(test func(*Check) bool) []*Check {
	var checks []*Check
	for _, c := range table {
		if test(c) {
			checks = append(checks, c)
		}
	}
	return checks
}

// IDs returns the IDs of the checks.
func IDs(checks []*Check) []string {
	ids := make([]string, len(checks))
	for i, c := range checks {
		ids[i] = c.ID
	}
	return ids
}

// ByID returns the check or kind of expectation with this ID, or nil.
func ByID(id string) *Check {
	for _, c := range table {
		if c.ID == id {
			return c
		}
	}
	return nil
}

// IsOutage reports whether the check with this ID reports nothing but a robots.txt that could not be read.
func IsOutage(id string) bool {
	c := ByID(id)
	return c != nil && c.Outage != ""
}

// Expect returns an expectation, as "KEY: TARGET" does in a config.
func Expect(key, target string, options policy.Options) (*policy.Expectation, error) {
	kind := ByID(key)
	if kind == nil || kind.Expectation == nil {
		suggestion := words.Suggest(key, IDs(Expectations()))
		return nil, fmt.Errorf("%s is not an expectation; %s", words.Quote(key), suggestion)
	}
	template, err := kind.Expectation.Syntax.With(options)
	if err != nil {
		return nil, err
	}
	return template.For(target)
}

// Validate is [policy.Policy.Validate], and also refuses checks and expectations that the table does not have.
func Validate(p *policy.Policy) error {
	if err := p.Validate(); err != nil {
		return err
	}
	for id := range p.Severities {
		if ByID(id) == nil {
			return fmt.Errorf("%s is not a check; %s", words.Quote(id), words.Suggest(id, IDs(Checks())))
		}
	}
	for _, site := range p.Sites {
		for _, e := range site.Expect {
			kind := ByID(e.Key)
			if kind == nil || kind.Expectation == nil || e.Syntax != &kind.Expectation.Syntax {
				return fmt.Errorf("an expectation of %s is of no known kind; make it with check.Expect", site.Name())
			}
		}
	}
	return nil
}

// KindOf returns what the table says about an expectation's kind.
func KindOf(e *policy.Expectation) *Expectation {
	kind := ByID(e.Key).Expectation
	if e.List != nil && kind.OfList != nil {
		return kind.OfList
	}
	return kind
}

// NeedsOf returns all that the expectations need.
func NeedsOf(expectations ...*policy.Expectation) Needs {
	var needs Needs
	for _, e := range expectations {
		needs |= ByID(e.Key).Needs
		if alsoNeeds := KindOf(e).AlsoNeeds; alsoNeeds != nil {
			needs |= alsoNeeds(e)
		}
	}
	return needs
}

// AsksServer reports whether auditing the site takes more requests than the one for robots.txt.
func AsksServer(p *policy.Policy, site *policy.Site) bool {
	for _, c := range table {
		if c.Expectation == nil && c.Needs.Has(NeedsServer) && p.Enabled(c.ID) && c.isFor(site) {
			return true
		}
	}
	return wantsHome(p, site) || NeedsOf(site.Expect...).Has(NeedsServer)
}
