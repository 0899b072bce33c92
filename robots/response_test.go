package robots_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/robots"
)

const responseBody = "User-agent: *\nDisallow: /cart\nSitemap: https://example.com/map.xml\n"

func TestSuccessfulResponseIsParsed(t *testing.T) {
	for _, status := range []int{200, 206, 299} {
		file := robots.ParseResponse(status, responseBody)
		assert.Equal(t, responseBody, file.Text(), status)
		assert.Equal(t, 2, file.Verdict("MyBot", "/cart").Line(), status)
		assert.False(t, file.Unreachable(), status)
	}
}

func TestMissingFileAllowsEverything(t *testing.T) {
	for _, status := range []int{300, 301, 400, 401, 403, 404, 410, 499} {
		file := robots.ParseResponse(status, responseBody)
		assert.Equal(t, robots.Verdict{Allowed: true}, file.Verdict("MyBot", "/cart"), status)
		assert.Empty(t, file.Text(), status)
		assert.False(t, file.Unreachable(), status)
	}
}

func TestUnreachableFileDisallowsEverything(t *testing.T) {
	for _, status := range []int{429, 500, 503, 599, 0, 100, 999} {
		file := robots.ParseResponse(status, responseBody)
		assert.True(t, file.Unreachable(), status)
		assert.Empty(t, file.Text(), status)
		assert.Empty(t, slices.Collect(file.Lines()), status)
		assert.Empty(t, file.Groups(), status)
		for _, userAgent := range []string{"MyBot", "AdsBot-Google"} {
			verdict := file.SplitReading().Verdict(userAgent, "/")
			assert.False(t, verdict.Allowed, status)
			assert.Equal(t, "Disallow: /", verdict.Rule.String(), status)
			assert.Zero(t, verdict.Line(), status)
		}
	}
}

func TestProofsWorkOnAnUnreachableFile(t *testing.T) {
	file := robots.ParseResponse(503, "")
	var prover robots.Prover
	assert.Empty(t, prover.Find(file.Rules(robots.NewAgent()), robots.Region{}, true, 0))
	changes := prover.Diff(robots.Parse(""), file, []robots.Agent{robots.NewAgent()}, 0)
	require.Len(t, changes, 1)
	assert.Equal(t, "/", changes[0].URL)
	assert.NoError(t, prover.Err())
}
