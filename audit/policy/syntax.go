package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Syntax is how one kind of expectation is written. The check package has one for each kind.
type Syntax struct {
	Key           string
	Targets       Targets
	Keywords      []string // that may stand as its target
	DefaultAgents string   // a set's name, or empty if it takes no agents
	Options       []string // which of the Option constants it takes
	Lists         Lists
	Samples       map[string]int // the keywords that request a sample of URLs, and its default size
}

// Targets is what an expectation's targets are, besides keywords.
type Targets int

// The kinds of target.
const (
	KeywordsOnly   Targets = iota
	Patterns               // as after Disallow
	URLsOrPatterns         // one URL, or a pattern if it has a *
	URLs                   // on the site
	URLsOnAnyHost
	Sites // another site
	Files // a robots.txt on this machine
)

// The config keys of the options that only some kinds take.
const (
	OptionExcept    = "except"
	OptionSample    = "sample"
	OptionStatus    = "status"
	OptionWholeSite = "whole_site"
)

// Options qualify an expectation, as they do in a config. The zero value gives the defaults.
type Options struct {
	Name         string          // of its clause in the written policy
	Severity     result.Severity // zero means Error
	Agents       []string        // crawlers and sets; nil means the kind's default
	ExceptAgents []string
	Sets         AgentSets // added to the built-in sets
	Except       []string  // patterns to leave out
	Sample       int       // how many URLs to request; zero means the default
	Trust403     bool      // a 403 proves protection, even if robots.txt is refused too
	WholeSite    bool      // a made-up URL and some linked pages are tried too
	LiveOnly     bool      // a config leaves it out for a candidate
}

// Template is an expectation that still lacks its target. Many targets can share one.
type Template struct{ shared Expectation }

// With returns the template for expectations of this kind with the options.
func (s *Syntax) With(options Options) (Template, error) {
	if err := s.checkTakes(options); err != nil {
		return Template{}, err
	}
	e := Expectation{
		Syntax:    s,
		Severity:  cmp.Or(options.Severity, result.Error),
		Sample:    options.Sample,
		Trust403:  options.Trust403,
		WholeSite: options.WholeSite,
		LiveOnly:  options.LiveOnly,
	}
	if options.Name != "" {
		e.Names = []string{words.Visible(options.Name)}
	}
	if err := e.setAgents(options); err != nil {
		return Template{}, err
	}
	for _, text := range options.Except {
		pattern, err := e.parsePath(text)
		if err != nil {
			return Template{}, err
		}
		e.Except = append(e.Except, pattern)
	}
	slices.Sort(e.Except)
	// Each target appends to its own copy.
	e.origins = slices.Clip(e.origins)
	return Template{shared: e}, nil
}

// checkTakes refuses an option that this kind would ignore.
func (s *Syntax) checkTakes(options Options) error {
	var unwanted string
	switch {
	case s.DefaultAgents == "" && len(options.Agents)+len(options.ExceptAgents) > 0:
		unwanted = "agents"
	case len(options.Except) > 0 && !slices.Contains(s.Options, OptionExcept):
		unwanted = OptionExcept
	case options.Sample != 0 && !slices.Contains(s.Options, OptionSample):
		unwanted = OptionSample
	case options.Trust403 && !slices.Contains(s.Options, OptionStatus):
		unwanted = OptionStatus
	case options.WholeSite && !slices.Contains(s.Options, OptionWholeSite):
		unwanted = OptionWholeSite
	default:
		return nil
	}
	return fmt.Errorf("a %q expectation does not take %q; remove it", s.Key, unwanted)
}
