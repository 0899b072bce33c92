package robots_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

func TestGoogleConformanceCases(t *testing.T) {
	count := 0
	for line := range bytes.Lines(robotstest.Read(t, "spec-cases.jsonl")) {
		var c struct {
			Suite, Agent, URL string
			Robots            []byte `json:"robots_base64"`
			Allowed           bool
		}
		require.NoError(t, json.Unmarshal(line, &c))
		assert.Equal(t, c.Allowed, allowed(string(c.Robots), c.Agent, c.URL), "%s: %s on %s", c.Suite, c.Agent, c.URL)
		count++
	}
	assert.Equal(t, 139, count)
}

func TestGoogleVerdictsOnRealFiles(t *testing.T) {
	files := map[string]*robots.File{}
	for host, text := range robotstest.Corpus(t) {
		files[host] = robots.Parse(text)
	}
	count := 0
	for line := range strings.Lines(string(robotstest.Read(t, "verdicts.tsv.gz"))) {
		c := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		require.Equal(t, c[3] == "allowed", files[c[0]].Rules(robots.NewAgent(c[1])).Verdict(c[2]).Allowed, line)
		count++
	}
	assert.Equal(t, 79_960, count)
}

func TestProofsOnRealFilesStayWithinTheirBound(t *testing.T) {
	var previous *robots.File
	for host, text := range robotstest.Corpus(t) {
		file, prover := robots.Parse(text), robots.NewProver()
		agents := []robots.Agent{robots.NewAgent()}
		for _, group := range file.Groups() {
			agents = append(agents, robots.NewAgent(group.Names[0].Whole))
		}
		for _, audience := range file.Audiences(agents) {
			for _, pattern := range []string{"/", "/private", "/*.pdf$", "/*?*sort=", "*/admin/*/edit"} {
				for _, want := range []bool{true, false} {
					for _, example := range prover.Find(audience.Rules, robots.Region{Match: []string{pattern}}, want, 3) {
						require.True(t, robots.Match(pattern, example.URL), "%s: %s", host, example.URL)
						require.Equal(t, want, audience.Rules.Verdict(example.URL).Allowed, "%s: %s", host, example.URL)
					}
				}
			}
		}
		if previous != nil {
			prover.Diff(previous, file, agents[:1], robots.Unlimited)
		}
		require.NoError(t, prover.Err(), host)
		previous = file
	}
}
