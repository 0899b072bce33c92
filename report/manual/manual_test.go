package manual_test

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/configs"
	"github.com/robotsaudit/robotsaudit/report/manual"
)

var update = flag.Bool("update", false, "rewrite the generated files")

func TestGeneratedFilesAreCurrent(t *testing.T) {
	generated := map[string]string{
		"../../docs/checks.md":      manual.ChecksPage(),
		"../../docs/crawlers.md":    manual.CrawlersPage(),
		"../../configs/schema.json": manual.UpdateSchema(string(configs.Schema)),
	}
	for path, want := range generated {
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "%s is out of date; run .ci/update", path)
	}
}

func TestTheSchemaGetsEveryID(t *testing.T) {
	var schema map[string]struct{ Enum []string }
	updated := manual.UpdateSchema(`{"checkID": {"enum": ["stale"]}, "expectationID": {"enum": []}}`)
	require.NoError(t, json.Unmarshal([]byte(updated), &schema))
	assert.Equal(t, check.IDs(check.Checks()), schema["checkID"].Enum)
	assert.Equal(t, check.IDs(check.Expectations()), schema["expectationID"].Enum)
}

func TestEveryTopicIsExplained(t *testing.T) {
	for _, topic := range manual.Topics() {
		text, err := manual.Explain(topic)
		require.NoError(t, err)
		assert.Contains(t, text, topic)
	}
	_, err := manual.Explain("dead-rules")
	assert.EqualError(t, err, `"dead-rules" is not a known check or crawler; did you mean "dead-rule"?`)
}
