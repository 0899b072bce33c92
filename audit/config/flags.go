package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Flags is a config that is given on the command line.
type Flags struct {
	Targets []string // sites, local files, or "-" for Stdin
	Stdin   io.Reader

	Policies, Blocked, Allowed, Except, Agents []string
	URLFile, Sitemap                           string

	RobotsFile, ConnectTo, BasicAuth string
	Headers                          []string
	Timeout, CAFile                  string
}

// HasPolicy reports whether any flag says what must hold.
func (f Flags) HasPolicy() bool {
	return len(f.Policies) > 0 || len(f.Blocked) > 0 || len(f.Allowed) > 0 || f.URLFile != "" || f.Sitemap != ""
}

// These types are the parts of a config that flags can stand for.
type (
	flagConfig struct {
		Sites  []flagSite        `yaml:"sites,omitempty"`
		Expect []flagExpectation `yaml:"expect,omitempty"`
		Fetch  flagFetch         `yaml:"fetch,omitempty"`
	}
	flagSite struct {
		// Site is a pointer so that an empty target is reported, not left out.
		Site       *string           `yaml:"site,omitempty"`
		Policy     []string          `yaml:"policy,omitempty"`
		RobotsFile string            `yaml:"robots_file,omitempty"`
		ConnectTo  string            `yaml:"connect_to,omitempty"`
		Headers    map[string]string `yaml:"headers,omitempty"`
		BasicAuth  map[string]string `yaml:"basic_auth,omitempty"`
	}
	flagExpectation struct {
		Blocked   []string          `yaml:"blocked,omitempty"`
		Allowed   []any             `yaml:"allowed,omitempty"`
		Indexable map[string]string `yaml:"indexable,omitempty"`
		Sitemap   string            `yaml:"sitemap,omitempty"`
		Agents    []string          `yaml:"agents,omitempty"`
		Except    []string          `yaml:"except,omitempty"`
	}
	flagFetch struct {
		Timeout string `yaml:"timeout,omitempty"`
		CAFile  string `yaml:"ca_file,omitempty"`
	}
)

// FromFlags builds the YAML that the flags stand for and loads that, so that flags and configs obey the same rules.
func FromFlags(flags Flags) (*Config, error) {
	expect, err := flags.expectations()
	if err != nil {
		return nil, err
	}
	sites, err := flags.sites()
	if err != nil {
		return nil, err
	}
	var root yaml.Node
	err = root.Encode(flagConfig{
		Sites:  sites,
		Expect: expect,
		Fetch:  flagFetch{Timeout: flags.Timeout, CAFile: flags.CAFile},
	})
	if err != nil {
		return nil, fmt.Errorf("the flags cannot be read: %w", err)
	}
	l := newLoader("")
	l.stdin = flags.Stdin
	l.config.Args = flags.args()
	return l.load(&root)
}

func (f Flags) expectations() ([]flagExpectation, error) {
	var allowed []any
	for _, url := range f.Allowed {
		allowed = append(allowed, url)
	}
	keyURLs := map[string]string{"from": f.URLFile}
	if f.URLFile != "" {
		allowed = append(allowed, keyURLs)
	}

	blockedExcept, allowedExcept := f.Except, f.Except
	if len(f.Blocked) > 0 && len(allowed) > 0 {
		// An exception that would take out a whole target of one flag is meant for the other.
		blockedExcept = narrowerThan(f.Blocked, f.Except)
		allowedExcept = narrowerThan(f.Allowed, f.Except)
	}
	var expect []flagExpectation
	if len(f.Blocked) > 0 {
		expect = append(expect, flagExpectation{Blocked: f.Blocked, Agents: f.Agents, Except: blockedExcept})
	}
	if len(allowed) > 0 {
		expect = append(expect, flagExpectation{Allowed: allowed, Agents: f.Agents, Except: allowedExcept})
	}
	if f.URLFile != "" && slices.ContainsFunc(f.Policies, isLaunchPolicy) {
		expect = append(expect, flagExpectation{Indexable: keyURLs, Agents: f.Agents, Except: allowedExcept})
	}
	if len(expect) == 0 && len(f.Agents)+len(f.Except) > 0 {
		return nil, errors.New("--agent and --except qualify --blocked, --allowed and --urls; add one of those")
	}
	if f.Sitemap != "" {
		expect = append(expect, flagExpectation{Sitemap: f.Sitemap})
	}
	return expect, nil
}

func isLaunchPolicy(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "launch") }

// narrowerThan returns the exceptions that do not cover any of the targets whole.
func narrowerThan(targets, exceptions []string) []string {
	var narrower []string
	for _, exception := range exceptions {
		isCovered := func(target string) bool { return robots.Contains(exception, target) }
		if !slices.ContainsFunc(targets, isCovered) {
			narrower = append(narrower, exception)
		}
	}
	return narrower
}

func (f Flags) sites() ([]flagSite, error) {
	headers, basicAuth, err := f.credentials()
	if err != nil {
		return nil, err
	}
	needsSite := f.RobotsFile != "" || f.ConnectTo != "" || len(headers)+len(basicAuth) > 0
	var sites []flagSite
	for _, target := range f.Targets {
		switch {
		case !isFile(target):
			sites = append(sites, flagSite{
				Site:       &target,
				Policy:     f.Policies,
				RobotsFile: f.RobotsFile,
				ConnectTo:  f.ConnectTo,
				Headers:    headers,
				BasicAuth:  basicAuth,
			})
		case needsSite:
			return nil, fmt.Errorf("%s is a file, and --robots-file, --connect-to, --header and --basic-auth "+
				"need a site; give the site as the target", words.Quote(target))
		default:
			sites = append(sites, flagSite{RobotsFile: target, Policy: f.Policies})
		}
	}
	return sites, nil
}

func (f Flags) credentials() (headers, basicAuth map[string]string, err error) {
	headers = map[string]string{}
	for _, header := range f.Headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return nil, nil, errors.New(`--header needs a name, a colon and a value, as in "X-Preview-Token: value"`)
		}
		headers[name] = strings.TrimSpace(value)
	}
	if f.BasicAuth != "" {
		user, password, ok := strings.Cut(f.BasicAuth, ":")
		if !ok {
			return nil, nil, errors.New("--basic-auth needs a user and a password, as in USER:PASSWORD")
		}
		basicAuth = map[string]string{"user": user, "password": password}
	}
	if len(headers)+len(basicAuth) > 0 && len(f.Targets) > 1 {
		return nil, nil, errors.New("credentials belong to one site, and several targets are given; " +
			"check them one at a time, or use a config")
	}
	return headers, basicAuth, nil
}

// FirstSite returns the first of the command line's targets that is a site, or a zero origin.
func FirstSite(targets []string) origin.Origin {
	for _, target := range targets {
		site, _, err := origin.Parse(target)
		if err == nil && !isFile(target) {
			return site
		}
	}
	return origin.Origin{}
}

// isFile reports whether a target is a local file and not a site. A file that is
// missing must be reported as missing, and never looked up as a host.
func isFile(target string) bool {
	if strings.Contains(target, "://") {
		return false
	}
	if target == Stdin || filepath.IsAbs(target) || strings.HasPrefix(target, ".") {
		return true
	}
	if info, err := os.Stat(target); err == nil {
		// People name folders after their sites.
		isSiteFolder := info.IsDir() && strings.Contains(strings.Trim(target, "./"), ".")
		if !isSiteFolder {
			return true
		}
	}
	first, _, isNested := strings.Cut(filepath.ToSlash(target), "/")
	startsWithFolder := isNested && !strings.ContainsAny(first, ".:")
	return startsWithFolder || sheet.IsList(first)
}
