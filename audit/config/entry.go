package config

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// WithPolicy returns a target from the command line, with the policy that this config gives it.
func (c *Config) WithPolicy(target *policy.Site) (*policy.Site, error) {
	entry, err := c.entryFor(target)
	if err != nil {
		return nil, err
	}
	site := *entry
	site.Logs = nil // they are part of the nightly run, and need not be on this machine
	if target.LocalFile != nil {
		site.LocalFile = target.LocalFile
	}
	if target.Header != nil {
		site.Header = target.Header
		site.Secrets = target.Secrets
		site.CredentialsErr = nil
	}
	// A file can be repaired without the password of its site.
	site.Offline = site.LocalFile != nil && site.CredentialsErr != nil
	site.ConnectTo = cmp.Or(target.ConnectTo, site.ConnectTo)
	return &site, nil
}

// entryFor finds a file as some entry's robots_file, and a site by its origin. Any
// other file takes the policy that all the sites share, if they share one.
func (c *Config) entryFor(target *policy.Site) (*policy.Site, error) {
	for _, site := range c.Sites {
		if isSameFile(site.LocalFile, target.LocalFile) {
			return site, nil
		}
	}
	if !target.Origin.IsZero() {
		return c.entryAt(target.Origin)
	}
	first := c.Sites[0]
	if len(c.Sites) == 1 {
		return first, nil
	}
	for _, site := range c.Sites {
		if !slices.Equal(site.Expect, first.Expect) {
			return nil, fmt.Errorf("its sites have different policies, and none has the robots_file %s; "+
				"give the site as the target, and the file as --robots-file", target.Name())
		}
	}
	return &policy.Site{Expect: first.Expect}, nil
}

// entryAt prefers the live site to a candidate.
func (c *Config) entryAt(address origin.Origin) (*policy.Site, error) {
	var candidate *policy.Site
	for _, site := range c.Sites {
		switch {
		case site.Origin != address:
		case !site.IsCandidate():
			return site, nil
		case candidate == nil:
			candidate = site
		}
	}
	if candidate == nil {
		return nil, fmt.Errorf("it does not list %s; name the site as the config does", address)
	}
	return candidate, nil
}

func isSameFile(a, b *policy.LocalFile) bool {
	return a != nil && b != nil && files.AreSame(a.Path, b.Path)
}
