package config

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Flags is a config given on the command line.
type Flags struct {
	Targets []string // sites, local files, or "-" for Stdin
	Stdin   io.Reader

	Policies, Blocked, Allowed, Except, Agents []string
	URLFile, Sitemap                           string

	RobotsFile, ConnectTo, BasicAuth string
	Headers                          []string
	Timeout, CAFile                  string
}

// FromFlags builds the YAML that the flags stand for and loads that, so that
// both ways of asking obey one set of rules.
func FromFlags(flags Flags, vocabulary Vocabulary) (*Config, error) {
	type mapping = map[string]any
	var expect, sites []any
	var allowed []any
	for _, url := range flags.Allowed {
		allowed = append(allowed, url)
	}
	if flags.URLFile != "" {
		allowed = append(allowed, mapping{"from": flags.URLFile})
	}
	if len(flags.Blocked) > 0 {
		expect = append(expect, given(mapping{"blocked": flags.Blocked, "agents": flags.Agents, "except": flags.exceptionsTo(flags.Blocked, allowed != nil)}))
	}
	if len(allowed) > 0 {
		expect = append(expect, given(mapping{"allowed": allowed, "agents": flags.Agents, "except": flags.exceptionsTo(flags.Allowed, flags.Blocked != nil)}))
	}
	if expect == nil && len(flags.Agents)+len(flags.Except) > 0 {
		return nil, errors.New("--agent and --except qualify --blocked, --allowed and --urls; add one of those")
	}
	if flags.Sitemap != "" {
		expect = append(expect, mapping{"sitemap": flags.Sitemap})
	}

	reach, err := flags.reach()
	if err != nil {
		return nil, err
	}
	for _, target := range flags.Targets {
		site := mapping{"site": target}
		if isFile(target) {
			site = mapping{"robots_file": target}
			if len(reach) > 0 {
				return nil, fmt.Errorf("%s is a file, and --robots-file, --connect-to, --header and --basic-auth need a site; give the site as the target", words.Quote(target))
			}
		}
		maps.Copy(site, reach)
		site["policy"] = flags.Policies
		sites = append(sites, given(site))
	}
	var root yaml.Node
	if err := root.Encode(given(mapping{"sites": sites, "expect": expect, "fetch": given(mapping{"timeout": flags.Timeout, "ca_file": flags.CAFile})})); err != nil {
		return nil, fmt.Errorf("the flags cannot be read: %w", err)
	}
	l := newLoader("", vocabulary)
	l.stdin = flags.Stdin
	return l.load(&root)
}

// exceptionsTo returns the exceptions for one of --blocked and --allowed. One that
// would take out a whole target is meant for the other, if that is given.
func (f Flags) exceptionsTo(targets []string, shared bool) []string {
	return slices.DeleteFunc(slices.Clone(f.Except), func(exception string) bool {
		return shared && slices.ContainsFunc(targets, func(target string) bool { return robots.Contains(exception, target) })
	})
}

// reach returns the keys that say how to get at a site before it is live.
func (f Flags) reach() (map[string]any, error) {
	headers, login := map[string]any{}, map[string]any{}
	for _, header := range f.Headers {
		name, value, ok := strings.Cut(header, ":")
		headers[name] = strings.TrimSpace(value)
		if !ok {
			return nil, errors.New(`--header needs a name, a colon and a value, as in "X-Preview-Token: value"`)
		}
	}
	if f.BasicAuth != "" {
		user, password, ok := strings.Cut(f.BasicAuth, ":")
		login["user"], login["password"] = user, password
		if !ok {
			return nil, errors.New("--basic-auth needs a user and a password, as in USER:PASSWORD")
		}
	}
	if len(headers)+len(login) > 0 && len(f.Targets) > 1 {
		return nil, errors.New("credentials belong to one site, and several targets are given; check them one at a time, or use a config")
	}
	return given(map[string]any{"robots_file": f.RobotsFile, "connect_to": f.ConnectTo, "headers": headers, "basic_auth": login}), nil
}

// given drops the keys whose text, list or mapping is empty.
func given(values map[string]any) map[string]any {
	maps.DeleteFunc(values, func(_ string, value any) bool { return reflect.ValueOf(value).Len() == 0 })
	return values
}

// isFile reports whether a target is a local file rather than a site. A missing
// one must be reported as such, and never looked up as a host.
func isFile(target string) bool {
	if strings.Contains(target, "://") {
		return false
	}
	if info, err := os.Stat(target); target == Stdin || err == nil && (!info.IsDir() || !strings.Contains(strings.Trim(target, "./"), ".")) {
		return true
	}
	first, _, nested := strings.Cut(filepath.ToSlash(target), "/")
	return filepath.IsAbs(target) || strings.HasPrefix(target, ".") || sheet.IsList(first) || nested && !strings.ContainsAny(first, ".:")
}

// HasPolicy reports whether any flag says what must hold.
func (f Flags) HasPolicy() bool {
	return len(f.Policies)+len(f.Blocked)+len(f.Allowed)+len(f.URLFile)+len(f.Sitemap) > 0
}
