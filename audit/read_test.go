package audit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/robots"
)

func read(t *testing.T, web audittest.Web) (*robots.File, error) {
	t.Helper()
	cfg := audittest.Load(t, web, "sites: a.test")
	return audit.Read(t.Context(), cfg.Sites[0], audit.Options{Fetch: &cfg.Fetch})
}

func TestReadGivesWhatCrawlersSee(t *testing.T) {
	for status, want := range map[int]string{200: staffClosed, 404: ""} {
		file, err := read(t, answering(status, staffClosed))
		require.NoError(t, err)
		assert.Equal(t, want, file.Text())
	}
}

func TestReadSaysWhyTheRulesAreUnknown(t *testing.T) {
	_, err := read(t, answering(403, ""))

	var unread *audit.UnreadError
	require.ErrorAs(t, err, &unread)
	assert.EqualError(t, unread, "https://a.test/robots.txt answers 403 Forbidden, so its rules are unknown")
}

func TestASiteWithNothingToReadIsAnError(t *testing.T) {
	site := &policy.Site{}
	p := &policy.Policy{Sites: []*policy.Site{site}}
	const says = "it has no origin and no local file"

	_, err := audit.Run(t.Context(), p, audit.Options{})
	assert.ErrorContains(t, err, says)
	_, err = audit.Read(t.Context(), site, audit.Options{})
	assert.ErrorContains(t, err, says)
	_, err = audit.Fix(t.Context(), p, site, audit.Options{})
	assert.ErrorContains(t, err, says)
}
