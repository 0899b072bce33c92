package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A config that passes the real limit takes seconds to parse, so this test lowers the limit.
func TestOnlyWhatAliasesRepeatIsLimited(t *testing.T) {
	const sites, limit = 200, 100
	load := func(settings string) (*Config, error) {
		var text strings.Builder
		text.WriteString("x-shared: &shared {blocked: /a}\nexpect: *shared\nsites:\n")
		for i := range sites {
			fmt.Fprintf(&text, "- {site: s%d.test, %s}\n", i, settings)
		}
		l := newLoader("c.yaml")
		l.valuesLeft = limit
		return l.load(l.document([]byte(text.String())))
	}

	cfg, err := load("policy: production, labels: {client: a}, expect: {blocked: [/a, /b]}")
	require.NoError(t, err)
	assert.Len(t, cfg.Sites, sites)

	_, err = load("expect: *shared")
	assert.ErrorContains(t, err, "aliases expand to more than")
}

func TestDeepListsAreNotCalledAliases(t *testing.T) {
	_, err := Parse("c.yaml", []byte("sites: "+strings.Repeat("[", 30)+"a.com"+strings.Repeat("]", 30)))
	assert.EqualError(t, err, "c.yaml:1:29: this value is inside more than 20 lists; write it in one list")
}
