package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Gate says which part of a config a change must pass.
type Gate struct {
	// Targets are the sites and files from the command line. None means every entry that has a robots_file.
	Targets []*policy.Site
	// Online means that a site whose file is judged is also asked for what the file cannot show.
	Online bool
	// Timeout and CAFile are from the command line. If set, they replace the config's.
	Timeout, CAFile string
}

// LoadGate reads the config at path, and keeps only what the gate is about. The config has no channels.
func LoadGate(path string, gate Gate) (*Config, error) {
	l := newLoader(path)
	cfg, err := l.loadFile()
	if err != nil {
		return nil, err
	}
	chosen, err := l.entriesForGate(gate.Targets)
	if err != nil {
		return nil, Problems{{File: path, Message: err.Error()}}
	}
	listed := cfg.Sites
	l.replaceSites(l.withLivePolicies(chosen))

	for _, site := range cfg.Sites {
		site.Offline = site.LocalFile != nil && !gate.Online
	}
	cfg.FilteredOut = sitesNotAmong(listed, cfg.Sites)
	cfg.Partial = len(cfg.FilteredOut) > 0
	cfg.Channels = nil
	if len(gate.Targets) > 0 {
		cfg.UnreadRows = nil // the targets were found without those rows
	}
	if err := gate.changeFetch(&cfg.Fetch); err != nil {
		return nil, err
	}
	return l.result()
}

func (g Gate) changeFetch(options *fetch.Options) error {
	flags := newLoader("")
	if g.Timeout != "" {
		options.Timeout = flags.timeout(&yaml.Node{Kind: yaml.ScalarNode, Value: g.Timeout}, options.Timeout)
	}
	if g.CAFile != "" {
		options.Roots = flags.roots(&yaml.Node{Kind: yaml.ScalarNode, Value: g.CAFile})
	}
	_, err := flags.result()
	return err
}

func (l *loader) entriesForGate(targets []*policy.Site) ([]siteEntry, error) {
	if len(targets) == 0 {
		return l.entriesWithFiles()
	}
	var all []siteEntry
	for _, target := range targets {
		entries, err := l.entriesFor(target)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			all = append(all, entry.changedBy(target))
		}
	}
	return all, nil
}

func (l *loader) entriesWithFiles() ([]siteEntry, error) {
	entries := l.entriesWhere(func(e *siteEntry) bool { return e.LocalFile != nil })
	if len(entries) == 0 {
		return nil, errors.New(`nothing was checked, because no entry has a "robots_file"; add it, or name a site`)
	}
	return entries, nil
}

// entriesFor returns the entries that a target stands for. Several sites may share one file.
func (l *loader) entriesFor(target *policy.Site) ([]siteEntry, error) {
	hasSameFile := func(e *siteEntry) bool { return isSameFile(e.LocalFile, target.LocalFile) }
	if target.Origin.IsZero() {
		entries := l.entriesWhere(hasSameFile)
		if len(entries) == 0 {
			return nil, fmt.Errorf("%s was not checked, because no entry has it as its robots_file; "+
				"add it, or give its site as the target and the file as --robots-file", target.Name())
		}
		return entries, nil
	}

	// These find the entries that fit best, then the next best, and so on.
	tests := []func(*siteEntry) bool{
		hasSameFile,
		func(e *siteEntry) bool { return e.LocalFile != nil },
		func(e *siteEntry) bool { return !e.IsCandidate() },
		func(*siteEntry) bool { return true },
	}
	for _, fits := range tests {
		entries := l.entriesWhere(func(e *siteEntry) bool { return e.Origin == target.Origin && fits(e) })
		if len(entries) > 0 {
			return entries, nil
		}
	}
	return nil, l.errNotListed(target.Origin)
}

func (l *loader) errNotListed(address origin.Origin) error {
	var names []string
	for _, entry := range l.sites {
		names = append(names, entry.Name())
	}
	nextStep := "name the site as the config does"
	if nearest, found := words.Nearest(address.String(), names); found {
		nextStep = "did you mean " + words.Quote(nearest) + "?"
	}
	return fmt.Errorf("%s was not checked, because the config does not list it; %s", address, nextStep)
}

func (l *loader) entriesWhere(test func(*siteEntry) bool) []siteEntry {
	var entries []siteEntry
	for _, entry := range l.sites {
		if test(entry) {
			entries = append(entries, *entry)
		}
	}
	return entries
}

// changedBy returns a copy of the entry with the file, address and credentials that the command line gives.
func (e siteEntry) changedBy(target *policy.Site) siteEntry {
	file := e.LocalFile
	switch {
	case isSameFile(file, target.LocalFile):
		// The config's name for a file is part of the findings' IDs, so it stays.
	case target.LocalFile != nil:
		file = target.LocalFile
	case target.ConnectTo != "":
		file = nil // whoever names a server wants to know what that serves
	}
	changed := e.withFile(file)
	changed.ConnectTo = cmp.Or(target.ConnectTo, e.ConnectTo)
	if target.Header != nil {
		changed.Header = target.Header
		changed.Secrets = target.Secrets
		changed.CredentialsErr = target.CredentialsErr
	}
	return changed
}

// withLivePolicies adds the policy and labels of each candidate's live site, if the config lists
// that too. Otherwise a change could pass the gate, and then fail as soon as it is live.
func (l *loader) withLivePolicies(entries []siteEntry) []siteEntry {
	all := slices.Clone(entries)
	for _, entry := range entries {
		live := l.sitesByKey[entry.Origin.String()]
		if live == nil {
			continue
		}
		same := *live
		same.Site = &policy.Site{
			Origin:    entry.Origin,
			LocalFile: entry.LocalFile,
			ConnectTo: entry.ConnectTo,
			Labels:    live.Labels,
		}
		all = append(all, same)
	}
	return all
}

// sitesNotAmong returns the listed sites that none of the checked ones stands for.
func sitesNotAmong(listed, checked []*policy.Site) []*policy.Site {
	covered := map[string]bool{}
	for _, site := range checked {
		covered[site.Name()] = true
	}
	return slices.DeleteFunc(listed, func(site *policy.Site) bool { return covered[site.Name()] })
}
