package config_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
)

func TestAnExceptionGoesToTheFlagThatItNarrows(t *testing.T) {
	cfg, err := config.FromFlags(config.Flags{
		Targets: []string{"a.com"},
		Blocked: []string{"/a"},
		Allowed: []string{"/a/b"},
		Except:  []string{"/a/b"},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"blocked: /a, except /a/b error", "allowed: /a/b error"}, expectationsOf(cfg.Sites[0]))
}

func TestStandardInputIsAFileOnItsOwn(t *testing.T) {
	cfg, err := config.FromFlags(config.Flags{Targets: []string{config.Stdin}, Stdin: strings.NewReader("text")})
	require.NoError(t, err)
	assert.Equal(t, "(standard input)", cfg.Sites[0].Name())
	assert.Equal(t, "text", cfg.Sites[0].LocalFile.Text)
}

func TestMistakesInFlags(t *testing.T) {
	site := []string{"a.com"}
	for message, flags := range map[string]config.Flags{
		"--agent and --except qualify --blocked":    {Targets: site, Agents: []string{"Googlebot"}},
		"--header needs a name, a colon":            {Targets: site, Headers: []string{"token"}},
		"--basic-auth needs a user":                 {Targets: site, BasicAuth: "user"},
		`"private" is not a URL`:                    {Targets: site, Blocked: []string{"private"}},
		"credentials belong to one site":            {Targets: []string{"a.com", "b.com"}, BasicAuth: "user:password"},
		"need a site; give the site as the target":  {Targets: []string{"./robots.txt"}, ConnectTo: "203.0.113.7"},
		"the robots file absent.txt cannot be read": {Targets: []string{"absent.txt"}},
	} {
		_, err := config.FromFlags(flags)
		assert.ErrorContains(t, err, message)
	}
}
