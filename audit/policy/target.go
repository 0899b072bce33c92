package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// For returns the expectation for a target: a keyword, a path, a pattern or a full URL.
func (t Template) For(target string) (*Expectation, error) {
	e := t.shared
	e.Target = target
	keyword := strings.ToLower(target)
	canonical := target
	switch {
	case slices.Contains(e.Keywords, keyword):
		e.Target = keyword
		canonical = keyword
	case e.Targets == Files:
		return nil, fmt.Errorf("%q needs the content of %s; make it with ForFile", e.Key, words.Quote(target))
	case e.Targets == Sites:
		if err := e.setSite(); err != nil {
			return nil, err
		}
		canonical = e.Site.String()
	case e.Targets == URLsOnAnyHost && origin.AbsoluteURL(target) != nil:
	case e.Targets == KeywordsOnly || e.Targets == URLsOnAnyHost && !strings.HasPrefix(target, "/"):
		return nil, fmt.Errorf(
			"%s is not a value of %q; %s",
			words.Quote(target),
			e.Key,
			words.Suggest(target, e.Keywords),
		)
	default:
		if err := e.setPath(); err != nil {
			return nil, err
		}
		canonical = e.Path
	}
	defaultSample, takesSample := e.Samples[e.Target]
	if e.Sample != 0 && !takesSample {
		return nil, fmt.Errorf(`%s is not sampled; remove %q, or give this target an item of its own`,
			words.Quote(e.Key+": "+e.Target), OptionSample)
	}
	e.Sample = cmp.Or(e.Sample, defaultSample)
	e.Label = e.label(e.Target)
	e.Identity = e.identity(canonical)
	return &e, nil
}

// ForFile returns the expectation for a robots.txt with this name and text.
func (t Template) ForFile(name, text string) *Expectation {
	e := t.shared
	e.Target = name
	e.File = robots.Parse(text)
	e.Label = e.label(e.Target)
	e.Identity = e.identity(e.Target)
	return &e
}

func (e *Expectation) setSite() error {
	site, path, err := origin.Parse(e.Target)
	if err != nil {
		return err
	}
	if path != "" && path != "/" {
		return fmt.Errorf("%q takes a site, and %s has a path; write only %s", e.Key, words.Quote(e.Target), site.Host)
	}
	e.Site = site
	return nil
}

// setPath reads the target as a path or pattern. It refuses one that would make an empty proof.
func (e *Expectation) setPath() error {
	path, err := e.parsePath(e.Target)
	if err != nil {
		return err
	}
	hasStar := strings.Contains(path, "*")
	if hasStar && e.Targets != Patterns && e.Targets != URLsOrPatterns {
		return fmt.Errorf("%q fetches one URL, so %s cannot have a *; name a real page", e.Key, words.Quote(e.Target))
	}
	e.Path = path
	e.Exact = e.Targets != Patterns && !hasStar
	if e.Exact && e.Targets == URLsOrPatterns {
		e.Path = strings.TrimSuffix(path, "$")
	}
	if !e.coversAnyURL() {
		return errCoversNoURL(words.Quote(e.Target))
	}
	return nil
}

func (e *Expectation) coversAnyURL() bool {
	if e.Exact {
		return !e.excepts(e.Path)
	}
	_, found := robots.NewProver().Sample(e.Region())
	return found
}

func errCoversNoURL(target string) error {
	return fmt.Errorf(
		`this expectation covers no URL, as "except" takes out all of %s; make the exception narrower`,
		target,
	)
}

// parsePath is [ParsePath], and also remembers the origin of a full URL.
func (e *Expectation) parsePath(text string) (string, error) {
	path, site, err := ParsePath(text)
	if !site.IsZero() {
		e.origins = append(e.origins, site)
	}
	return path, err
}

// ParsePath turns a path, a pattern or a full URL into an escaped path or pattern.
// For a full URL it also returns the origin.
func ParsePath(text string) (path string, site origin.Origin, err error) {
	if strings.Contains(text, " /") || strings.Contains(text, " http") || strings.Contains(text, ",/") {
		return "", site, fmt.Errorf("%s looks like several paths; give each on its own, "+
			"as a list item or with its own flag, or write the space or comma as %%20 or %%2C", words.Quote(text))
	}
	if strings.HasPrefix(text, "*") && len(text) <= origin.MaxURLLength {
		pattern, _, _ := strings.Cut(text, "#")
		return robots.Escape(pattern), site, nil
	}
	if err := origin.CheckURL(text); err != nil {
		return "", site, err
	}
	if !strings.HasPrefix(text, "/") {
		site, _, err = origin.Parse(text)
		if err != nil {
			return "", site, err
		}
	}
	return robots.Path(text), site, nil
}
