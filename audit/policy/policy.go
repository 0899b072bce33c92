// Package policy says what to audit and what must hold: sites, expectations and
// waivers. The config package builds these values from YAML, and Go code can build them too.
package policy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Policy is the input of an audit. Only Sites is required.
type Policy struct {
	Sites []*Site
	// Version is the team's own name for this edition of the policy.
	Version string
	// SearchEngines are the crawlers that the checks keep sites open for. Nil means the built-in set.
	SearchEngines []robots.Agent
	// CrawlerRanges verify the requests in access logs. They may be nil.
	CrawlerRanges *traffic.Ranges
	// Severities overrides the severity of checks, by ID. Off turns a check off.
	Severities map[string]result.Severity
	Waivers    []*Waiver
	// Forbidden are the sources whose waivers do not count.
	Forbidden []result.Source
	// FailOn is the lowest severity that decides between go and no-go. Zero means Error.
	FailOn result.Severity
	// SplitBy is the label that sorts sites into clients' reports, if those are made.
	SplitBy string
	// GroupBy is the label by which compliance is shown. By default it is the first usual one.
	GroupBy string
	// PrivateLabels can pick sites, but are shown only if they are SplitBy or in the Filter.
	PrivateLabels map[string]bool
	// Mailings say which sites must have an address to send their alerts to.
	Mailings []Mailing
	// Skipped counts the listed sites that are not audited on purpose.
	Skipped int
	// UnreadRows are the rows of site lists that could not be read.
	UnreadRows []UnreadRow
	// Partial is set if a filter has left sites out.
	Partial bool
	// Filter is the command's, if it has one.
	Filter Filter
	// FilteredOut are those sites. They are not audited, but a redirect to one is still one within the portfolio.
	FilteredOut []*Site
	// Args are the flags that give a command this policy, such as --config and its path. Advice quotes them.
	Args []string
}

var builtInEngines = crawlers.Sets()[crawlers.SearchEngines]

// Engines returns the search engines that apply.
func (p *Policy) Engines() []robots.Agent {
	if len(p.SearchEngines) == 0 {
		return builtInEngines
	}
	return p.SearchEngines
}

// Enabled reports whether the check with this ID is turned on.
func (p *Policy) Enabled(check string) bool {
	severity, overridden := p.Severities[check]
	return !overridden || severity != result.Off
}

// Allows reports whether waivers from the source count.
func (p *Policy) Allows(source result.Source) bool { return !slices.Contains(p.Forbidden, source) }

// Validate returns the first mistake that would make an audit misleading.
func (p *Policy) Validate() error {
	if len(p.Sites) == 0 && len(p.UnreadRows) == 0 {
		return errors.New("nothing can be audited, because the policy has no sites; add one")
	}
	keys := make(map[string]bool, len(p.Sites))
	for _, site := range p.Sites {
		if site.Origin.IsZero() && site.LocalFile == nil {
			return errors.New("a site cannot be audited, because it has no origin and no local file; give it one")
		}
		if site.Offline && site.LocalFile == nil {
			return fmt.Errorf("%s cannot be audited offline, because it has no local file; give it one", site.Name())
		}
		if site.CredentialsErr != nil && !site.Offline {
			return site.CredentialsErr
		}
		if keys[site.Key()] {
			return fmt.Errorf("%s is in the policy twice; list it once, with all its expectations", site.Name())
		}
		keys[site.Key()] = true
		if err := site.validateExpectations(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Site) validateExpectations() error {
	identities := make(map[string]bool, len(s.Expect))
	for _, e := range s.Expect {
		if e.Syntax == nil || e.Identity == "" {
			return fmt.Errorf("an expectation of %s is incomplete; make it with check.Expect", s.Name())
		}
		if identities[e.Identity] {
			return fmt.Errorf("%s has the expectation %q twice; use policy.Distinct", s.Name(), e.Label)
		}
		identities[e.Identity] = true
		if mismatches := e.Mismatches(s); len(mismatches) > 0 {
			return mismatches[0]
		}
	}
	return nil
}
