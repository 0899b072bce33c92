//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"

	"github.com/temoto/robotstxt"

	"github.com/robotsaudit/robotsaudit/robots"
)

type question struct{ agent, path string }

func (b *bench) loadQuestions() (asked map[string][]question, total int) {
	asked = map[string][]question{}
	if *questions != "" {
		for line := range strings.Lines(string(must(os.ReadFile(*questions)))) {
			fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
			asked[fields[0]], total = append(asked[fields[0]], question{fields[1], fields[2]}), total+1
		}
		return asked, total
	}
	random := rand.New(rand.NewPCG(3, 3))
	for _, f := range b.corpus {
		for i := range 36 {
			asked[f.name], total = append(asked[f.name], question{[]string{"Googlebot", "Bot-b"}[i%2], somePath(random)}), total+1
		}
	}
	return asked, total
}

func (b *bench) matcher() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	asked, total := b.loadQuestions()
	// Each library gets the file in the form that it takes, made beforehand.
	contents := make([][]byte, len(b.corpus))
	for i, f := range b.corpus {
		contents[i] = []byte(f.text)
	}
	for _, task := range []struct {
		name         string
		most, target int
	}{{"parse, one question a file", 1, 12}, {fmt.Sprintf("parse, all %d questions", total), total, 6}} {
		some := func(f file) []question { return asked[f.name][:min(len(asked[f.name]), task.most)] }
		c := medians(5**rounds, timed(func() {
			for i, f := range b.corpus {
				if parsed, err := robotstxt.FromBytes(contents[i]); err == nil {
					for _, q := range some(f) {
						parsed.TestAgent(q.path, q.agent)
					}
				}
			}
		}), timed(func() {
			for _, f := range b.corpus {
				parsed := robots.Parse(f.text)
				for _, q := range some(f) {
					parsed.Rules(robots.NewAgent(q.agent)).Verdict(q.path)
				}
			}
		}))
		row(task.name, "%.1f ms against temoto/robotstxt's %.1f ms: %.1f× (target %d)", c[1].wall.Seconds()*1000, c[0].wall.Seconds()*1000, c[0].over(c[1]), task.target)
	}
}
