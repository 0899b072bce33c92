//go:build linux

package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/temoto/robotstxt"

	"github.com/robotsaudit/robotsaudit/robots"
)

// matcherCase is a file and the questions about it. It has the file in the form
// that each library takes, so that no conversion is timed.
type matcherCase struct {
	text      string
	bytes     []byte
	questions []question
}

// matcher compares the robots package with temoto/robotstxt, on one core.
func (b *bench) matcher() {
	previousProcs := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(previousProcs)

	questions := b.loadQuestions()
	total := questions.count()
	compareMatchers("parse, one question a file", b.matcherCases(questions, 1), 12)
	compareMatchers(fmt.Sprintf("parse, all %d questions", total), b.matcherCases(questions, total), 6)
}

func (b *bench) loadQuestions() questionsByFile {
	if *questionsPath != "" {
		return readQuestions(*questionsPath)
	}
	return generateQuestions(b.corpus)
}

func (b *bench) matcherCases(questions questionsByFile, maxPerFile int) []matcherCase {
	var cases []matcherCase
	for _, file := range b.corpus {
		all := questions[file.name]
		count := min(len(all), maxPerFile)
		cases = append(cases, matcherCase{text: file.text, bytes: []byte(file.text), questions: all[:count]})
	}
	return cases
}

func compareMatchers(label string, cases []matcherCase, targetRatio int) {
	temotoSeries := callSeries(func() { answerWithTemoto(cases) })
	ownSeries := callSeries(func() { answerWithRobots(cases) })
	// These runs are short, so they need more rounds to give a steady median.
	matcherRounds := *rounds * 5
	alternate(matcherRounds, temotoSeries, ownSeries)

	temoto := temotoSeries.median()
	own := ownSeries.median()
	printRow(
		label,
		"%s against temoto/robotstxt's %s: %.1f× (target %d)",
		inMilliseconds(own), inMilliseconds(temoto), temoto.wallRatio(own), targetRatio,
	)
}

func inMilliseconds(m measurement) string {
	return fmt.Sprintf("%.1f ms (%.1f ms CPU)", ratio(m.wall, time.Millisecond), ratio(m.cpu, time.Millisecond))
}

func answerWithTemoto(cases []matcherCase) {
	for _, c := range cases {
		parsed, err := robotstxt.FromBytes(c.bytes)
		if err != nil {
			continue // it rejects some real files
		}
		for _, q := range c.questions {
			parsed.TestAgent(q.path, q.agent)
		}
	}
}

func answerWithRobots(cases []matcherCase) {
	for _, c := range cases {
		parsed := robots.Parse(c.text)
		for _, q := range c.questions {
			parsed.Rules(robots.NewAgent(q.agent)).Verdict(q.path)
		}
	}
}
