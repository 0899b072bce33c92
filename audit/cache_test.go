package audit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// twins returns a web in which a.test and b.test have the same robots.txt.
func twins(robotsTxt string) audittest.Web {
	return audittest.Web{"a.test/robots.txt": audittest.OK(robotsTxt), "b.test/robots.txt": audittest.OK(robotsTxt)}
}

func TestSitesWithOneFileKeepTheirOwnResults(t *testing.T) {
	report := audittest.Run(t, twins("User-agent: *\nDisallow: /x\nSitemap: https://a.test/s.xml\n"), `
sites: [a.test, b.test]
expect: {blocked: /private}
fetch: {concurrency: 1}
waivers: {site: a.test, check: blocked, reason: r}`)

	a, b := &report.Sites[0], &report.Sites[1]
	assert.Equal(t, []string{"blocked waived"}, audittest.Outcomes(a))
	assert.Equal(t, []string{"blocked fail", "sitemap-other-host fail"}, audittest.Outcomes(b))
	assert.NotEqual(t, a.Results[0].ID, b.Results[0].ID)
}

func TestSitesWithOneFileAreJudgedByTheirOwnExpectations(t *testing.T) {
	type expectations = []*policy.Expectation
	unmet, err := check.Expect("blocked", "/open", policy.Options{})
	require.NoError(t, err)

	for name, c := range map[string]struct {
		change func(shared expectations) expectations
		want   []string
	}{
		"first replaced": {
			change: func(shared expectations) expectations {
				return expectations{unmet, shared[1]}
			},
			want: []string{"blocked fail", "allowed pass"},
		},
		"last replaced": {
			change: func(shared expectations) expectations {
				return expectations{shared[0], unmet}
			},
			want: []string{"blocked pass", "blocked fail"},
		},
		"one added": {
			change: func(shared expectations) expectations { return append(shared, unmet) },
			want:   []string{"blocked pass", "allowed pass", "blocked fail"},
		},
		"one removed": {
			change: func(shared expectations) expectations { return shared[:1] },
			want:   []string{"blocked pass"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			// With one worker, the first site's judgement is cached before the second site starts.
			cfg := audittest.Load(t, twins(staffClosed), `
sites: [a.test, b.test]
expect: [{blocked: /staff/}, {allowed: /}]
fetch: {concurrency: 1}`)
			cfg.Sites[1].Expect = c.change(cfg.Sites[1].Expect)
			report := audittest.RunConfig(t, cfg)

			assert.Equal(t, []string{"blocked pass", "allowed pass"}, audittest.Outcomes(&report.Sites[0]))
			assert.Equal(t, c.want, audittest.Outcomes(&report.Sites[1]))
		})
	}
}
