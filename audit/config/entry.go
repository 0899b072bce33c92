package config

import (
	"cmp"
	"fmt"
	"os"
	"slices"
)

// Entry returns a target from the command line with the policy that this config
// gives it. A site is found by origin, and a file as some entry's robots_file.
// Any other file takes the policy that all the sites share, if there is one.
func (c *Config) Entry(target *Site) (*Site, error) {
	matches := slices.DeleteFunc(slices.Clone(c.Sites), func(s *Site) bool {
		return !sameFile(s.RobotsPath, target.RobotsPath) && (target.Origin.IsZero() || s.Origin != target.Origin)
	})
	// The live entry is meant, unless the target names a candidate's file.
	i := slices.IndexFunc(matches, func(s *Site) bool { return sameFile(s.RobotsPath, target.RobotsPath) })
	if i < 0 {
		i = max(0, slices.IndexFunc(matches, func(s *Site) bool { return !s.IsCandidate() }))
	}
	differs := func(s *Site) bool { return !slices.Equal(s.Expect, c.Sites[0].Expect) }
	var entry Site
	switch {
	case len(matches) > 0:
		entry = *matches[i]
	case !target.Origin.IsZero():
		return nil, fmt.Errorf("it does not list %s; name the site as the config does", target.Origin)
	case slices.ContainsFunc(c.Sites, differs):
		return nil, fmt.Errorf("its sites have different policies, and none has the robots_file %s; give the site as the target, and the file as --robots-file", target.RobotsFile)
	case len(c.Sites) == 1:
		entry = *c.Sites[0]
	default:
		entry.Expect = c.Sites[0].Expect
	}
	if target.RobotsFile != "" {
		entry.RobotsFile, entry.RobotsPath, entry.RobotsText = target.RobotsFile, target.RobotsPath, target.RobotsText
	}
	if target.Header != nil {
		entry.Header, entry.Secrets = target.Header, target.Secrets
	}
	entry.ConnectTo = cmp.Or(target.ConnectTo, entry.ConnectTo)
	return &entry, nil
}

func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, err := os.Stat(a)
	second, _ := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
