package config_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
)

func parse(text string) (*config.Config, error) {
	return config.Parse("c.yaml", []byte(text), audit.Vocabulary())
}

var mistakes = map[string]string{
	"":                                                                      `c.yaml: the config lists no sites; add "sites:"`,
	"expct: {blocked: /a}":                                                  `c.yaml:2:1: "expct" is not a key of the config; did you mean "expect"?`,
	"expect: {blocekd: /a}":                                                 `c.yaml:2:10: "blocekd" is not an expectation; did you mean "blocked"?`,
	"expect: {blocked: /a, agent: x}":                                       `c.yaml:2:23: "agent" is not a key of a "blocked" expectation; did you mean "agents"?`,
	"expect: {blocked: /a, allowed: /b}":                                    `"blocked" and "allowed" are two expectations`,
	"expect:\n- blocked:/a":                                                 `c.yaml:3:3: "blocked:/a" is not an expectation`,
	"expect: {blocked: private}":                                            `c.yaml:2:19: "private" is not a URL; start a path with /`,
	"expect: {blocked: []}":                                                 `"blocked" is empty`,
	"expect:\n  allowed: /a, /b":                                            `looks like several paths`,
	"expect: {blocked: /a/b, except: /a}":                                   `covers no URL`,
	"expect: {allowed: /a, except: /a}":                                     `covers no URL`,
	"expect: {allowed: https://b.com/}":                                     `names a URL on https://b.com, but applies to https://a.com`,
	`expect: {hidden: "/a*"}`:                                               `cannot have a *`,
	"expect: {sitemap: presnt}":                                             `did you mean "present"?`,
	"expect: {blocked: /, severity: off}":                                   `"off" is not a known severity; use error, warning or info`,
	"expect: {blocked: /, agents: Googelbot}":                               `did you mean "Googlebot"?`,
	"expect: {blocked: /, agents: ai-trainng}":                              `did you mean "ai-training"?`,
	"expect:\n  blocked: /\n  agents: A, B":                                 `"A, B" is not a crawler's name`,
	"expect: {blocked: /, except_agents: all}":                              `covers no agent`,
	"expect:\n  blocked: /\n  agents: *":                                    `c.yaml:4: YAML gives a leading * a special meaning`,
	"expect:\n  blocked: *.pdf":                                             `c.yaml:3: YAML gives a leading * a special meaning`,
	"expect:\n  blocked: [/search?q=]":                                      `c.yaml:3: inside [ ] or { }`,
	"expect:\n  blocked: “/a”":                                              `c.yaml:3:12: this value is in curly quotes`,
	"expect:\n\u00A0\u00A0blocked: /a":                                      `c.yaml:3: this line has a no-break space`,
	"expect:\n\tblocked: /a":                                                `c.yaml:3: this line is indented with a tab`,
	"---\nexpect: {blocked: /a}":                                            `c.yaml:2: a second YAML document starts here`,
	"Sites: b.com":                                                          `c.yaml:2:1: "Sites" is given twice, first on line 1`,
	"# caf\xE9":                                                             `save it as UTF-8`,
	"expect: {blocked: /, agents: ai}":                                      `did you mean "ai-assistants", "ai-search" or "ai-training"?`,
	"expect: {blocked: /, agents: ChatGPT}":                                 `did you mean "ChatGPT-User"?`,
	"agents: {mine: 'A, B'}\nexpect: {blocked: /, agents: mine}":            `"A, B" is not a crawler's name`,
	"waivers: {site: a.com, check: blocked, reason: r, target: }":           `"target" is empty`,
	"policies: {p: }":                                                       `the policy "p" is empty`,
	"checks: {robots-mising: off}":                                          `did you mean "robots-missing"?`,
	"fetch: {timeout: 10}":                                                  `"10" is not a time of up to 10m with its unit`,
	"fetch: {retries: 1.5}":                                                 `"1.5" is not a whole number from 0 to 10`,
	"waivers: {site: a.com, check: blocked}":                                `a waiver needs "reason"`,
	"waivers: {check: blocked, reason: r}":                                  `a waiver needs "site" or "label"`,
	"waivers: {site: a.com, check: blocked, reason: r, until: 03/04/2027}":  `"03/04/2027" is not a date that can be read only one way`,
	`notify: {webhook: "${ROBOTSAUDIT_UNSET}"}`:                             `the environment variable ROBOTSAUDIT_UNSET is not set`,
	"notify: {email: {to: a@a.com, from: a@a.com, smtp: a.com, tls: none}}": `without TLS only to localhost`,
	"expect: &a [*a]":                                                       `aliases expand to more than`,
	"x-a: &a {<<: *a}\nfetch: *a":                                           `aliases expand to more than`,
	"x-m: {<<: {a: b}, [x]: y}\nfetch: {[x]: y}":                            `a single value belongs here`,
}

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	for text, want := range mistakes {
		if text != "" {
			text = "sites: a.com\n" + text
		}
		_, err := parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	_, err := parse("sites:\n- a b\n- {site: a.com, policy: prodution}\n- clients.csv\n-\n- a.com/\n  b.com/\nfech: {}\n")
	assert.EqualError(t, err, `c.yaml:2:3: "a b" is not a site; write a domain such as example.com, or an http or https URL
c.yaml:3:25: "prodution" is not a known policy; did you mean "production"?
c.yaml:4:3: "clients.csv" looks like a file, not a site; to read a list of sites, write "- from: clients.csv"
c.yaml:5:2: this list item is empty; fill it in or remove it
c.yaml:6:3: "a.com/ b.com/" looks like several sites; start each on its own line with "- "
c.yaml:8:1: "fech" is not a key of the config; did you mean "fetch"?`)
}

func TestAnAliasBombIsRefused(t *testing.T) {
	lines := []string{"x-0: &a0 [a.com, a.com]"}
	for i := range 12 {
		lines = append(lines, fmt.Sprintf("x-%d: &a%[1]d [%s]", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9)))
	}
	_, err := parse(strings.Join(lines, "\n") + "\nsites: *a12")
	assert.ErrorContains(t, err, "aliases expand to more than 5,000,000 values")
}

func labels(site *config.Site) (all []string) {
	for _, e := range site.Expect {
		all = append(all, e.Label+" "+e.Severity.String())
	}
	return all
}

func TestPoliciesApply(t *testing.T) {
	cfg, err := parse("\uFEFF" + strings.ReplaceAll(`x-base: &base {Policy: Shop, labels: {Client: Acme}}
policies:
  shop: [{blocked: [/cart, /pay], severity: warning}, {blocked: /x, agents: [FooBot, MyBot]}]
sites:
  - plain.com
  - {<<: *base, site: A.com}
  - {site: "https://a.com:443/page", expect: {blocked: "https://a.com/cart"}, labels: {client: ACME}}
  - {site: a.com, policy: launch, connect_to: "a.com:443:203.0.113.7:8443"}
---
`, "\n", "\r\n"))
	require.NoError(t, err)
	require.Len(t, cfg.Sites, 3)
	assert.Equal(t, []string{"allowed: / error", "sitemap: present warning"}, labels(cfg.Sites[0]))
	assert.Equal(t, []string{"blocked: https://a.com/cart error", "blocked: /pay warning", "blocked: /x for FooBot, MyBot error"}, labels(cfg.Sites[1]))
	assert.Equal(t, config.Labels{"client": {"Acme"}}, cfg.Sites[1].Labels)
	assert.Equal(t, "https://a.com (candidate: 203.0.113.7:8443)", cfg.Sites[2].Key())
	assert.NotContains(t, labels(cfg.Sites[2]), "variants: consistent warning")

	assert.EqualError(t, cfg.Select([]string{"plian.com"}, nil), `--site "plian.com" matches no site in the config; did you mean "plain.com"?`)
	require.NoError(t, cfg.Select([]string{"*.com"}, []string{"CLIENT=acme"}))
	assert.Len(t, cfg.Sites, 1)
	assert.True(t, cfg.Partial)
}

func TestSecretsStayOutOfErrors(t *testing.T) {
	t.Setenv("SECRET", "hunter2\nX: y")
	_, err := parse("sites: {site: a.com, headers: {X-A: \"${SECRET}\"}}\nnotify: {webhook: \"${SECRET}\"}")
	require.Error(t, err)
	assert.Len(t, err, 2)
	assert.NotContains(t, err.Error(), "hunter2")
}

func FuzzParse(f *testing.F) {
	for text := range mistakes {
		f.Add("sites: [a.com, {site: b.com, policy: staging}]\n" + text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if regexp.MustCompile(`(?i)from|_file`).MatchString(text) {
			t.Skip("it would read files")
		}
		if cfg, err := parse(text); err == nil {
			for _, site := range cfg.Sites {
				require.NotEmpty(t, site.Expect)
			}
		}
	})
}
