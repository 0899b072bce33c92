package config

import (
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// LoadLive reads the config at path as if no entry had a robots_file.
func LoadLive(path string) (*Config, error) {
	l := newLoader(path)
	l.skipsRobotsFiles = true
	if _, err := l.loadFile(); err != nil {
		return nil, err
	}
	var live []siteEntry
	for _, entry := range l.sites {
		if entry.Origin.IsZero() {
			message := "the robots file " + entry.Name() + ` is left out of a live run, because it has no "site"`
			l.hint(Problem{File: path, Message: message})
			continue
		}
		live = append(live, entry.withFile(nil))
	}
	if len(live) == 0 {
		l.failAt(0, `nothing can be audited live, because the config has only files; give each entry its "site"`)
	}
	l.replaceSites(live)
	return l.result()
}

// withFile returns a copy of the entry that has another robots file, or none.
func (e siteEntry) withFile(file *policy.LocalFile) siteEntry {
	e.Site = new(*e.Site)
	e.LocalFile = file
	return e
}

// replaceSites makes the entries the config's only ones. They are merged and get their
// policies just as if the config had listed them.
func (l *loader) replaceSites(entries []siteEntry) {
	l.sites = nil
	l.config.Sites = nil
	clear(l.sitesByKey)
	noPlace := &yaml.Node{}
	for _, entry := range entries {
		l.addSite(noPlace, entry)
	}
	l.applyPolicies()
	l.noteLeftOut()
}
