package audit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

func siteWith(text string, expectations ...*policy.Expectation) []*policy.Site {
	return []*policy.Site{{LocalFile: &policy.LocalFile{Name: "robots.txt", Text: text}, Expect: expectations}}
}

func TestAPolicyThatWouldMisleadIsRefused(t *testing.T) {
	genuine, err := check.Expect("blocked", "/a", policy.Options{})
	require.NoError(t, err)
	template, err := (&policy.Syntax{Key: "blocked", Targets: policy.Patterns}).With(policy.Options{})
	require.NoError(t, err)
	imitation, err := template.For("/a")
	require.NoError(t, err)

	for want, p := range map[string]*policy.Policy{
		"the policy has no sites":   {},
		`"blocked: /a" twice`:       {Sites: siteWith("", genuine, genuine)},
		"is of no known kind":       {Sites: siteWith("", imitation)},
		`did you mean "dead-rule"?`: {Sites: siteWith(""), Severities: map[string]result.Severity{"dead-rules": 0}},
	} {
		_, err := audit.Run(t.Context(), p, audit.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestOwnAgentSetsAddToTheBuiltInOnes(t *testing.T) {
	open, err := check.Expect("allowed", "/", policy.Options{Sets: policy.AgentSets{"mine": {robots.NewAgent("Mine")}}})
	require.NoError(t, err)
	p := &policy.Policy{Sites: siteWith("User-agent: Googlebot\nDisallow: /", open)}
	report, err := audit.Run(t.Context(), p, audit.Options{})
	require.NoError(t, err)
	assert.Equal(t, result.Fail, report.Sites[0].Results[0].Status)
}
