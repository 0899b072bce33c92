package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// pastSections are the sections of a fixture that stand for a history.
var pastSections = []string{"baseline", "earlier runs", "dropped"}

func pastOf(t *testing.T, inputs map[string]string) check.Past {
	t.Helper()
	const key = "https://" + fixtureHost
	site := &check.SitePast{Key: key}
	past := check.Past{Sites: map[string]*check.SitePast{key: site}}
	if text, found := inputs["baseline"]; found {
		site.Baseline = check.Baseline{At: audittest.Now, Digest: result.Digest(text)}
		past.Files = result.Files{site.Baseline.Digest: result.Deflate(text)}
	}
	for _, run := range strings.TrimSpace(inputs["earlier runs"]) {
		site.Outages = site.Outages.Add(run == 'x')
	}
	if text, found := inputs["dropped"]; found {
		var dropped int
		_, err := fmt.Sscanf(text, "%d of %d", &dropped, &past.Listed)
		require.NoError(t, err)
		past.Dropped = make([]string, dropped)
	}
	return past
}
