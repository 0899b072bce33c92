package robots_test

import (
	"testing"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

// BenchmarkCorpus is for profiles; cmd/bench compares with other libraries.
func BenchmarkCorpus(b *testing.B) {
	corpus := robotstest.Corpus(b)
	questions := map[string][]recordedVerdict{}
	for _, verdict := range readRecordedVerdicts(b) {
		questions[verdict.host] = append(questions[verdict.host], verdict)
	}
	for b.Loop() {
		for host, text := range corpus {
			file := robots.Parse(text)
			for _, q := range questions[host] {
				file.Rules(robots.NewAgent(q.agent)).Verdict(q.path)
			}
		}
	}
}
