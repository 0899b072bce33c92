package config_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const repository = `expect: [{allowed: /}, {variants: consistent, live_only: true}]
sites:
  - {site: a.com, expect: {blocked: /a}, labels: {client: Acme}}
  - {site: a.com, robots_file: a.txt, expect: {blocked: /b}}
  - {site: [b.com, c.com], robots_file: shared.txt, headers: {X-Token: "${ROBOTSAUDIT_UNSET}"}}
  - hosted.com
  - {robots_file: alone.txt}
notify: {webhook: "${ROBOTSAUDIT_UNSET}"}
`

// enterRepository works in a folder that has the config c.yaml, and these empty files.
func enterRepository(t *testing.T, names ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("c.yaml", []byte(repository), 0o600))
	for _, name := range names {
		require.NoError(t, os.WriteFile(name, nil, 0o600))
	}
}

func keysOf(cfg *config.Config) []string {
	var keys []string
	for _, site := range cfg.Sites {
		keys = append(keys, site.Key())
	}
	return keys
}

func loadGate(t *testing.T, flags config.Flags) *config.Config {
	t.Helper()
	enterRepository(t, "a.txt", "shared.txt", "alone.txt", "new.txt")
	var gate config.Gate
	if flags.Targets != nil {
		fromFlags, err := config.FromFlags(flags)
		require.NoError(t, err)
		gate.Targets = fromFlags.Sites
	}
	cfg, err := config.LoadGate("c.yaml", gate)
	require.NoError(t, err)
	return cfg
}

func TestLiveSitesNeedNoFilesAndAreMerged(t *testing.T) {
	enterRepository(t)
	cfg, err := config.LoadLive("c.yaml")
	require.NoError(t, err)
	assert.Equal(t, []string{"https://a.com", "https://b.com", "https://c.com", "https://hosted.com"}, keysOf(cfg))
	assert.Equal(t,
		[]string{"allowed: / error", "variants: consistent error", "blocked: /a error", "blocked: /b error"},
		expectationsOf(cfg.Sites[0]))
	assert.Empty(t, cfg.Sites[1].LeftOut)
	require.Len(t, cfg.Hints, 1)
	assert.Contains(t, cfg.Hints[0].Message, "alone.txt is left out of a live run")
}

func TestOnlyWhatUsesASecretNeedsIt(t *testing.T) {
	enterRepository(t, "a.txt", "shared.txt", "alone.txt")
	cfg, err := config.Load("c.yaml")
	require.NoError(t, err)
	const unset = ": the environment variable ROBOTSAUDIT_UNSET is not set"
	assert.ErrorContains(t, cfg.RequireChannelSecrets(), "c.yaml:8:19"+unset)
	assert.ErrorContains(t, cfg.Validate(), "c.yaml:5:72"+unset)
	assert.Len(t, cfg.UnsetVariables(), 2)

	require.NoError(t, cfg.Select([]string{"a.com"}, nil))
	assert.NoError(t, cfg.Validate())
}

func TestTheGateHasEveryFileWithItsLivePolicy(t *testing.T) {
	cfg := loadGate(t, config.Flags{})
	require.Len(t, cfg.Sites, 4)
	assert.NoError(t, cfg.Validate())
	assert.Empty(t, cfg.Channels)
	assert.True(t, cfg.Partial)

	site := cfg.Sites[0]
	assert.True(t, site.Offline)
	assert.Equal(t, []string{"allowed: / error", "blocked: /b error", "blocked: /a error"}, expectationsOf(site))
	assert.Equal(t, []string{"variants: consistent"}, site.LeftOut)
	assert.Equal(t, result.Labels{"client": {"Acme"}}, site.Labels)
}

func TestTheGateFindsATargetsEntries(t *testing.T) {
	for _, test := range []struct {
		flags config.Flags
		want  []string
	}{
		{config.Flags{Targets: []string{"a.com", "./a.txt"}}, []string{"https://a.com (candidate: a.txt)"}},
		{
			config.Flags{Targets: []string{"shared.txt"}},
			[]string{"https://b.com (candidate: shared.txt)", "https://c.com (candidate: shared.txt)"},
		},
		{config.Flags{Targets: []string{"hosted.com"}}, []string{"https://hosted.com"}},
		{
			config.Flags{Targets: []string{"hosted.com"}, RobotsFile: "new.txt"},
			[]string{"https://hosted.com (candidate: new.txt)"},
		},
		{
			config.Flags{Targets: []string{"a.com"}, ConnectTo: "203.0.113.7"},
			[]string{"https://a.com (candidate: 203.0.113.7)"},
		},
	} {
		assert.Equal(t, test.want, keysOf(loadGate(t, test.flags)))
	}
}
