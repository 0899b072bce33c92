package config_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
)

func TestNoAITrainingNeverDemandsLessThanTheConfigDoes(t *testing.T) {
	for yaml, want := range map[string][]string{
		"": {"error 8", "warning 11", "info 1"},
		"agents: {ai-training: [GPTBot, Homemade]}": {"error 2", "info 1"},
		"expect: {blocked: /, agents: ai-training}": {"error 19", "error 8", "warning 11", "info 1"},
	} {
		cfg, err := config.Parse("c.yaml", []byte("sites: [{site: a.test, policy: no-ai-training}]\n"+yaml))
		require.NoError(t, err)
		require.NoError(t, cfg.Validate())
		var got []string
		for _, e := range cfg.Sites[0].Expect {
			got = append(got, fmt.Sprint(e.Severity, " ", len(e.Agents.Among(nil))))
		}
		assert.Equal(t, want, got, yaml)
	}
}
