package notify

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

func TestTheHostDecidesTheKind(t *testing.T) {
	kinds := map[string]string{
		"https://hooks.slack.com/services/x":                                policy.Slack,
		"https://default1.2.environment.api.powerplatform.com:443/workflow": policy.Teams,
		"https://prod-1.westeurope.logic.azure.com/workflows/x":             policy.Teams,
		"https://discord.com/api/webhooks/1/x":                              policy.Discord,
		"https://discord.com/api/webhooks/1/x/slack":                        policy.Slack,
		"https://chat.googleapis.com/v1/spaces/x/messages":                  policy.GoogleChat,
		"https://notdiscord.com/x":                                          policy.Slack,
	}
	for address, kind := range kinds {
		webhook, err := url.Parse(address)
		require.NoError(t, err)
		assert.Equal(t, kind, kindOf(webhook), address)
	}
}
