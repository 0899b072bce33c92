package policy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Lists says what a kind of expectation does with a file of key URLs.
type Lists int

// The ways to take a list.
const (
	NoLists Lists = iota
	// EachURL judges every URL as if it were an expectation of its own. Only the paths
	// count, because the list may come from the old site.
	EachURL
	// WholeList gives one result for a sample of the list.
	WholeList
)

// Listed says where an expectation on one URL of a list comes from.
type Listed struct {
	In    *Expectation // the one on the whole list
	Value int
	Unit  string
}

// ForList returns the expectation on a file of key URLs. A sample of zero means the template's.
func (t Template) ForList(list *URLList, sample int) (*Expectation, error) {
	e := t.shared
	if e.Lists == NoLists {
		return nil, fmt.Errorf("a %q expectation does not take a file of URLs; name each URL", e.Key)
	}
	e.List = list
	e.Target = filepath.Base(list.File)
	e.Label = e.label("URLs in " + e.Target)
	e.Identity = e.identity(list.identity())
	if e.Lists == WholeList {
		e.Sample = cmp.Or(sample, e.Sample, DefaultListSample)
	}
	return &e, nil
}

// DefaultListSample is how many URLs of a list are requested, unless the config says otherwise.
const DefaultListSample = 5000

// listFault returns why the list cannot be used on the site, or nil.
func (e *Expectation) listFault(site origin.Origin) error {
	column := e.List.ColumnFor(site)
	if column.Err != nil {
		return fmt.Errorf("the URLs in %s cannot be read: %w", e.List.File, column.Err)
	}
	isCovered := func(u KeyURL) bool { return !e.excepts(robots.Path(u.URL)) }
	if !slices.ContainsFunc(column.urls, isCovered) {
		return errCoversNoURL(e.List.File)
	}
	return nil
}

// isForEachURL reports whether the expectation stands for one on each URL of its list.
func (e *Expectation) isForEachURL() bool { return e.List != nil && e.Lists == EachURL }

// WithKeyURLs returns the site with an expectation for each URL in place of each list that is judged so.
// It is a step of the audit, because all the sites' key URLs together would not fit in memory.
func (s *Site) WithKeyURLs() *Site {
	if !slices.ContainsFunc(s.Expect, (*Expectation).isForEachURL) {
		return s
	}
	all := make([]*Expectation, 0, s.CountExpectations())
	for _, e := range s.Expect {
		if e.isForEachURL() {
			all = e.appendEachURL(all, s.Origin)
		} else {
			all = append(all, e)
		}
	}
	expanded := *s
	expanded.Expect = Distinct(all)
	return &expanded
}

// CountExpectations returns at most how many expectations [Site.WithKeyURLs] gives.
func (s *Site) CountExpectations() int {
	count := len(s.Expect)
	for _, e := range s.Expect {
		if e.isForEachURL() {
			count += len(e.List.ColumnFor(s.Origin).urls)
		}
	}
	return count
}

func (e *Expectation) appendEachURL(all []*Expectation, site origin.Origin) []*Expectation {
	column := e.List.ColumnFor(site)
	for _, u := range e.rank(column.urls) {
		one := *e
		one.List = nil
		one.Listed = Listed{In: e, Value: u.Value, Unit: column.Unit}
		one.Target = u.URL
		one.Path = robots.Path(u.URL)
		one.Exact = true
		one.Identity = one.identity(one.Path)
		all = append(all, &one)
	}
	return all
}
