package policy_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func originOf(t *testing.T, text string) origin.Origin {
	t.Helper()
	site, _, err := origin.Parse(text)
	require.NoError(t, err)
	return site
}

func blocked(t *testing.T, target string, options policy.Options) *policy.Expectation {
	t.Helper()
	e, err := check.Expect("blocked", target, options)
	require.NoError(t, err)
	return e
}

func TestValidate(t *testing.T) {
	address := originOf(t, "a.test")
	onOtherSite := blocked(t, "https://b.test/a", policy.Options{})
	for message, sites := range map[string][]*policy.Site{
		"it has no origin and no local file":    {{}},
		"https://a.test is in the policy twice": {{Origin: address}, {Origin: address}},
		"is incomplete":                         {{Origin: address, Expect: []*policy.Expectation{{Target: "/"}}}},
		"names a URL on https://b.test":         {{Origin: address, Expect: []*policy.Expectation{onOtherSite}}},
	} {
		p := policy.Policy{Sites: sites}
		assert.ErrorContains(t, p.Validate(), message)
	}

	liveAndCandidate := policy.Policy{Sites: []*policy.Site{{Origin: address}, {Origin: address, ConnectTo: "b.test"}}}
	assert.NoError(t, liveAndCandidate.Validate())
}

func TestAnOptionThatWouldBeIgnoredIsRefused(t *testing.T) {
	for option, options := range map[string]policy.Options{
		"agents":     {Agents: []string{"Googlebot"}},
		"except":     {Except: []string{"/a"}},
		"status":     {Trust403: true},
		"whole_site": {WholeSite: true},
	} {
		_, err := check.Expect("sitemap", "present", options)
		assert.EqualError(t, err, `a "sitemap" expectation does not take "`+option+`"; remove it`)
	}
}

func TestDistinctKeepsTheFirstPlaceAndTheHighestSeverity(t *testing.T) {
	mild := blocked(t, "/café", policy.Options{Agents: []string{"B", "A"}, Severity: result.Warning})
	other := blocked(t, "/Café", policy.Options{Agents: []string{"A", "B"}})
	strict := blocked(t, "/caf%C3%A9", policy.Options{Agents: []string{"a", "b"}})
	distinct := policy.Distinct([]*policy.Expectation{mild, other, strict})
	assert.Equal(t, []*policy.Expectation{strict, other}, distinct)
}

func TestSitePatterns(t *testing.T) {
	tests := []struct {
		pattern, site string
		matches       bool
	}{
		{"A.test", "http://a.test:8080", true},
		{"a.test", "www.a.test", false},
		{"a.test", "a.test.example", false},
		{"*.a.test", "shop.a.test", true},
		{"*.a.test", "a.test", false},
		{"*", "b.test", true},
		{"a.test:8080", "a.test", false},
		{"https://a.test", "http://a.test", false},
		{"https://a.test", "a.test:8443", false},
		{"https://*.test", "a.test:8443", true},
	}
	for _, test := range tests {
		pattern, err := policy.ParseSitePattern(test.pattern)
		require.NoError(t, err)
		assert.Equal(t, test.matches, pattern.Match(originOf(t, test.site)), "%s on %s", test.pattern, test.site)
	}
}

func TestAWaiverHoldsForAllOfItsLastDay(t *testing.T) {
	waiver := policy.Waiver{Until: time.Date(2027, 3, 31, 0, 0, 0, 0, time.UTC)}
	nextDay := waiver.Until.AddDate(0, 0, 1)
	assert.False(t, waiver.Expired(nextDay.Add(-time.Second)))
	assert.True(t, waiver.Expired(nextDay))

	var endless policy.Waiver
	assert.False(t, endless.Expired(nextDay))
}

func TestHeadersAreSecretUnlessTheSecretsAreNamed(t *testing.T) {
	site := policy.Site{Header: http.Header{"Authorization": {"Bearer 0123456789"}}}
	assert.Equal(t, []string{"Bearer 0123456789", "0123456789"}, site.AllSecrets())

	site.Secrets = []string{"0123"}
	assert.Equal(t, []string{"0123"}, site.AllSecrets())
}
