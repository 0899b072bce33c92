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
		got := allowed(string(c.Robots), c.Agent, c.URL)
		assert.Equal(t, c.Allowed, got, "%s: %s on %s", c.Suite, c.Agent, c.URL)
		count++
	}
	assert.Equal(t, 139, count)
}

// recordedVerdict is an answer of Google's parser about a real file.
type recordedVerdict struct {
	host, agent, path string
	allowed           bool
}

func readRecordedVerdicts(tb testing.TB) []recordedVerdict {
	var verdicts []recordedVerdict
	for line := range strings.Lines(string(robotstest.Read(tb, "verdicts.tsv.gz"))) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		verdicts = append(verdicts, recordedVerdict{
			host:    fields[0],
			agent:   fields[1],
			path:    fields[2],
			allowed: fields[3] == "allowed",
		})
	}
	return verdicts
}

func TestGoogleVerdictsOnRealFiles(t *testing.T) {
	files := map[string]*robots.File{}
	for host, text := range robotstest.Corpus(t) {
		files[host] = robots.Parse(text)
	}
	verdicts := readRecordedVerdicts(t)
	for _, want := range verdicts {
		got := files[want.host].Rules(robots.NewAgent(want.agent)).Verdict(want.path)
		require.Equal(t, want.allowed, got.Allowed, "%+v", want)
	}
	assert.Len(t, verdicts, 79_960)
}

func TestNewAgentKeepsEveryNameOfRealFiles(t *testing.T) {
	for host, text := range robotstest.Corpus(t) {
		for _, group := range robots.Parse(text).Groups() {
			for _, name := range group.Names {
				for _, token := range []string{name.Token, name.Whole} {
					require.Equal(t, robots.Agent{Tokens: []string{token}}, robots.NewAgent(token), host)
				}
			}
		}
	}
}

func TestProofsOnRealFilesStayWithinTheWorkLimit(t *testing.T) {
	var previous *robots.File
	for host, text := range robotstest.Corpus(t) {
		file := robots.Parse(text)
		prover := robots.NewProver()
		agents := []robots.Agent{robots.NewAgent()}
		for _, group := range file.Groups() {
			agents = append(agents, robots.NewAgent(group.Names[0].Whole))
		}
		for _, audience := range file.Audiences(agents) {
			checkExamples(t, host, prover, audience.Rules)
		}
		if previous != nil {
			prover.Diff(previous, file, agents[:1], robots.Unlimited)
		}
		require.NoError(t, prover.Err(), host)
		previous = file
	}
}

// checkExamples checks what the prover finds for a few typical patterns.
func checkExamples(t *testing.T, host string, prover *robots.Prover, rules *robots.Ruleset) {
	for _, pattern := range []string{"/", "/private", "/*.pdf$", "/*?*sort=", "*/admin/*/edit"} {
		for _, want := range []bool{true, false} {
			for _, example := range prover.Find(rules, under(pattern), want, 3) {
				require.True(t, robots.Match(pattern, example.URL), "%s: %s", host, example.URL)
				require.Equal(t, want, rules.Verdict(example.URL).Allowed, "%s: %s", host, example.URL)
			}
		}
	}
}
