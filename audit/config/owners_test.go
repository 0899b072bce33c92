package config_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
)

func TestSeveralOwnersInOneText(t *testing.T) {
	load := func(owners string) *config.Config {
		return audittest.Load(
			t,
			nil,
			`sites: [{site: a.test, labels: {owner: "`+owners+`"}}, {site: b.test, labels: {owner: Web}}]
notify: {webhook: "https://hooks.test/a", label: {owner: Web}}`,
		)
	}
	cfg := load("SEO; Web")
	assert.Equal(t, []string{"SEO", "Web"}, cfg.Sites[0].Labels["owner"])
	assert.Empty(t, cfg.Hints)

	cfg = load("SEO, Web")
	require.Len(t, cfg.Hints, 1)
	assert.Contains(t, fmt.Sprint(cfg.Hints[0]), `"SEO, Web" is read as one owner`)
}
