package robots_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/robots"
)

func TestAPathWithoutItsSlashIsStillAPath(t *testing.T) {
	file := robots.Parse("User-agent: *\nDisallow: /private")
	for _, url := range []string{"private/x", "private", "example.com/private", "localhost/private"} {
		assert.False(t, file.Allowed("Googlebot", url), url)
	}
}

func TestADiffForNobodyIsNoProof(t *testing.T) {
	prover := robots.NewProver()
	assert.Empty(t, prover.Diff(robots.Parse(""), robots.Parse("User-agent: *\nDisallow: /"), nil, 0))
	assert.ErrorIs(t, prover.Err(), robots.ErrNoAgents)
}
