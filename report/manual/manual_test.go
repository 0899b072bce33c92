package manual_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/report/manual"
)

var update = flag.Bool("update", false, "rewrite the reference pages")

func TestReferencePagesAreCurrent(t *testing.T) {
	for path, want := range map[string]string{"../../docs/checks.md": manual.ChecksPage(), "../../docs/crawlers.md": manual.CrawlersPage()} {
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "run: go test ./report/manual -update")
	}
}

func TestEveryCheckIsExplained(t *testing.T) {
	seen := map[string]bool{}
	for _, doc := range audit.Docs() {
		assert.False(t, seen[doc.ID], doc.ID)
		seen[doc.ID] = true
		assert.NotContains(t, []string{doc.Title, doc.Expected, doc.Why, doc.Fix}, "", doc.ID)
		assert.NotZero(t, doc.Severity, doc.ID)
	}
	for _, topic := range manual.Topics() {
		text, err := manual.Explain(topic)
		require.NoError(t, err)
		assert.Contains(t, text, topic)
	}
	_, err := manual.Explain("dead-rules")
	assert.EqualError(t, err, `"dead-rules" is not a known check or crawler; did you mean "dead-rule"?`)
}
