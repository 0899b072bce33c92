package signal_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/signal"
	"github.com/robotsaudit/robotsaudit/robots"
)

func TestALineGivesThePreferencesThatCanBeRead(t *testing.T) {
	lines := signal.Read(robots.Parse("User-agent: *\nContent-Signal: /blog Search=yes, ai-input=maybe, ai-train=no"))
	want := []signal.Preference{{Use: signal.Search, Allowed: true}, {Use: signal.Training}}
	assert.Equal(t, want, lines[0].Preferences)
	assert.Equal(t, "/blog", lines[0].Path)
	assert.Equal(t, "ai-input=maybe", lines[0].Fault.Text)
}

func FuzzRead(f *testing.F) {
	seeds := []string{"train-ai=n", "/a search=y;q=1, x=(a b)", "train-ai=@", `a=%"`, "ai-train=no,use=full"}
	for _, value := range seeds {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		lines := signal.Read(robots.Parse("User-agent: *\nContent-Usage: " + value + "\nContent-Signal: " + value))
		assert.GreaterOrEqual(t, len(lines), 2)
		for number, conflict := range signal.Conflicts(lines) {
			assert.Equal(t, number, max(conflict.Allowing, conflict.Forbidding))
		}
	})
}
