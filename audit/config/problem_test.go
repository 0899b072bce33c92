package config_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mistake is the text that follows a list of sites, and a part of the error that it gives.
type mistake struct{ yaml, message string }

var syntaxMistakes = []mistake{
	{"expect:\n  blocked: /\n  agents: *", `c.yaml:4: YAML gives a leading * a special meaning`},
	{"expect:\n  blocked: *.pdf", `c.yaml:3: YAML gives a leading * a special meaning`},
	{"expect:\n  blocked: [/search?q=]", `c.yaml:3: inside [ ] or { }`},
	{"expect:\n  blocked: “/a”", `c.yaml:3:12: this value is in curly quotes`},
	{"expect:\n\u00A0\u00A0blocked: /a", `c.yaml:3: this line has a no-break space`},
	{"expect:\n\tblocked: /a", `c.yaml:3: this line is indented with a tab`},
	{"---\nexpect: {blocked: /a}", `c.yaml:2: a second YAML document starts here`},
	{"Sites: b.com", `c.yaml:2:1: "Sites" is given twice, first on line 1`},
	{"# caf\xE9", `save it as UTF-8`},
	{"expect: &a [*a]", `aliases expand to more than`},
	{"x-a: &a {<<: *a}\nfetch: *a", `aliases expand to more than`},
	{"x-m: {<<: {a: b}, [x]: y}\nfetch: {[x]: y}", `a single value belongs here`},
}

var expectationMistakes = []mistake{
	{"expect: {blocekd: /a}", `c.yaml:2:10: "blocekd" is not an expectation; did you mean "blocked"?`},
	{
		"expect: {blocked: /a, agent: x}",
		`c.yaml:2:23: "agent" is not a key of a "blocked" expectation; did you mean "agents"?`,
	},
	{"expect: {blocked: /a, allowed: /b}", `"blocked" and "allowed" are two expectations`},
	{"expect:\n- blocked:/a", `c.yaml:3:3: "blocked:/a" is not an expectation`},
	{"expect: {blocked: private}", `c.yaml:2:19: "private" is not a URL; start a path with /`},
	{"expect: {blocked: []}", `"blocked" is empty`},
	{"expect:\n  allowed: /a, /b", `looks like several paths`},
	{"expect: {blocked: /a/b, except: /a}", `covers no URL`},
	{"expect: {allowed: /a, except: /a}", `covers no URL`},
	{"expect: {allowed: https://b.com/}", `names a URL on https://b.com, but applies to https://a.com`},
	{`expect: {hidden: "/a*"}`, `cannot have a *`},
	{"expect: {sitemap: presnt}", `did you mean "present"?`},
	{"expect: {blocked: /, severity: off}", `"off" is not a known severity; use error, warning or info`},
}

var agentMistakes = []mistake{
	{"expect: {blocked: /, agents: Googelbot}", `did you mean "Googlebot"?`},
	{"expect: {blocked: /, agents: ai-trainng}", `did you mean "ai-training"?`},
	{"expect:\n  blocked: /\n  agents: A, B", `"A, B" is not a crawler's name`},
	{"expect: {blocked: /, except_agents: all}", `covers no agent`},
	{"expect: {blocked: /, agents: ai}", `did you mean "ai-assistants", "ai-search", "ai-training" or`},
	{"expect: {blocked: /, agents: ChatGPT}", `did you mean "ChatGPT-User"?`},
	{"agents: {mine: 'A, B'}\nexpect: {blocked: /, agents: mine}", `"A, B" is not a crawler's name`},
	{"agents: {a: b, b: Googlebot}", `the set "b" is defined further down`},
	{"agents: {mine: all}", `a set cannot hold "all"`},
	{"expect: {blocked: /, agents: everyone}", `did you mean "all"?`},
}

var sectionMistakes = []mistake{
	{"expct: {blocked: /a}", `c.yaml:2:1: "expct" is not a key of the config; did you mean "expect"?`},
	{"waivers: {site: a.com, check: blocked, reason: r, target: }", `"target" is empty`},
	{"policies: {p: }", `the policy "p" is empty`},
	{"checks: {robots-mising: off}", `did you mean "robots-missing"?`},
	{"fetch: {timeout: 10}", `"10" is not a time of up to 10m with its unit`},
	{"fetch: {retries: 1.5}", `"1.5" is not a whole number from 0 to 10`},
	{"waivers: {site: a.com, check: blocked}", `a waiver needs "reason"`},
	{"waivers: {check: blocked, reason: r}", `a waiver needs "site" or "label"`},
	{
		"waivers: {site: a.com, check: blocked, reason: r, until: 03/04/2027}",
		`"03/04/2027" is not a date that can be read only one way`,
	},
	{"notify: {email: {to: a@a.com, from: a@a.com, smtp: a.com, tls: none}}", `without TLS only to localhost`},
	{"notify: {label: a=b}", `a notification needs either "webhook" or "email"`},
	{"notify: {email: {to: nobody, from: a@a.com, smtp: a.com}}", `"nobody" is not one e-mail address`},
	{"fetch: {ca_file: absent.pem}", `the certificates in absent.pem cannot be read`},
	{"waivers: {label: acme, check: blocked, reason: r}", `"acme" is not a label and its value`},
}

var allMistakes = slices.Concat(syntaxMistakes, expectationMistakes, agentMistakes, sectionMistakes)

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	for _, m := range allMistakes {
		_, err := parse("sites: a.com\n" + m.yaml)
		assert.ErrorContains(t, err, m.message, m.yaml)
	}
}

func TestAnEmptyConfig(t *testing.T) {
	_, err := parse("")
	assert.ErrorContains(t, err, `c.yaml: the config lists no sites; add "sites:"`)
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	_, err := parse(`sites:
- a b
- {site: a.com, policy: prodution}
- clients.csv
-
- a.com/
  b.com/
fech: {}
`)
	const expected = `c.yaml:2:3: "a b" is not a site; write a domain such as example.com, or an http or https URL
c.yaml:3:25: "prodution" is not a known policy; did you mean "production"?
c.yaml:4:3: "clients.csv" looks like a file, not a site; to read a list of sites, write "- from: clients.csv"
c.yaml:5:2: this list item is empty; fill it in or remove it
c.yaml:6:3: "a.com/ b.com/" looks like several sites; start each on its own line with "- "
c.yaml:8:1: "fech" is not a key of the config; did you mean "fetch"?`
	assert.EqualError(t, err, expected)
}

func TestAnAliasBombIsRefused(t *testing.T) {
	lines := []string{"x-0: &a0 [a.com, a.com]"}
	for i := range 12 {
		lines = append(lines, fmt.Sprintf("x-%d: &a%[1]d [%s]", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9)))
	}
	_, err := parse(strings.Join(lines, "\n") + "\nsites: *a12")
	assert.ErrorContains(t, err, "aliases expand to more than 5,000,000 values")
}

func TestTooManyEntriesAreRefusedBeforeTheyAreRead(t *testing.T) {
	if testing.Short() {
		t.Skip("it parses half a million lines")
	}
	_, err := parse("sites:\n" + strings.Repeat("- not a site\n", 500_001))
	assert.EqualError(t, err, "c.yaml:500002:3: the config lists more than 500,000 sites; split it into several")
}

func TestSecretsStayOutOfErrors(t *testing.T) {
	t.Setenv("SECRET", "hunter2\nX: y")
	_, err := parse("sites: {site: a.com, headers: {X-A: \"${SECRET}\"}}\nnotify: {webhook: \"${SECRET}\"}")
	require.Error(t, err)
	assert.Len(t, err, 2)
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestTheRestOfASecretAfterACommaStaysOutOfErrors(t *testing.T) {
	for _, text := range []string{
		"sites: {site: a.com, basic_auth: {user: ann, password: abc,hunter2}}",
		"sites: {site: a.com, basic_auth: {password: abc,hunter2,hunter2, user: ann}}",
		"sites: {site: a.com, basic_auth: {user: ann, password: abc,x-hunter2}}",
		"sites: {site: a.com, basic_auth: {user: ann, password: abc,hunter2: x}}",
		"sites: {site: a.com, basic_auth: {user: ann, password: a#c,*hunter2}}",
		"sites: {site: a.com, basic_auth: ann:abc,hunter2}",
		"sites: {site: a.com, headers: {Cookie: abc,hunter2,hunter2}}",
		"sites: a.com\nnotify: {webhook: https://a.com/abc,hunter2}",
		"sites: a.com\nnotify: {email: {to: a@a.com, from: b@a.com, smtp: a.com, user: b, password: abc,hunter2}}",
	} {
		_, err := parse(text)
		require.ErrorContains(t, err, "quotes", text)
		assert.NotContains(t, err.Error(), "hunter2", text)
	}
}

func FuzzParse(f *testing.F) {
	const sites = "sites: [a.com, {site: b.com, policy: staging}]\n"
	f.Add(sites)
	for _, m := range allMistakes {
		f.Add(sites + m.yaml)
	}
	namesAFile := regexp.MustCompile(`(?i)from|_file`)
	f.Fuzz(func(t *testing.T, text string) {
		if namesAFile.MatchString(text) {
			t.Skip("it would read files")
		}
		cfg, err := parse(text)
		if err != nil {
			return
		}
		for _, site := range cfg.Sites {
			require.NotEmpty(t, site.Expect)
		}
	})
}
