package robots_test

import (
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

// BenchmarkCorpus is for profiles; cmd/bench compares with the peers.
func BenchmarkCorpus(b *testing.B) {
	corpus, questions := robotstest.Corpus(b), map[string][][]string{}
	for line := range strings.Lines(string(robotstest.Read(b, "verdicts.tsv.gz"))) {
		fields := strings.Split(line, "\t")
		questions[fields[0]] = append(questions[fields[0]], fields)
	}
	for b.Loop() {
		for host, text := range corpus {
			file := robots.Parse(text)
			for _, q := range questions[host] {
				file.Rules(robots.NewAgent(q[1])).Verdict(q[2])
			}
		}
	}
}
