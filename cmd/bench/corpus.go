//go:build linux

package main

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	generatedFileCount = 2000
	questionsPerFile   = 36
)

type robotsFile struct {
	name string
	text string
}

// question asks whether an agent may fetch a path.
type question struct {
	agent string
	path  string
}

// questionsByFile holds the questions about each file of the corpus, by the file's name.
type questionsByFile map[string][]question

func (q questionsByFile) count() int {
	total := 0
	for _, questions := range q {
		total += len(questions)
	}
	return total
}

func readCorpus(dir string) []robotsFile {
	var corpus []robotsFile
	entries := must(os.ReadDir(dir))
	for _, entry := range entries {
		content := must(os.ReadFile(filepath.Join(dir, entry.Name())))
		corpus = append(corpus, robotsFile{name: entry.Name(), text: string(content)})
	}
	return corpus
}

func generateCorpus() []robotsFile {
	var corpus []robotsFile
	for i := range generatedFileCount {
		seed := uint64(i)
		random := rand.New(rand.NewPCG(seed, 0))
		// As with real files, most are short and a few have hundreds of rules.
		rules := 1 + int(math.Exp(random.Float64()*6))
		groups := 1 + random.IntN(6)
		text := generateRobots(seed, fileShape{rules: rules, wildcards: rules / 5, groups: groups})
		corpus = append(corpus, robotsFile{name: strconv.Itoa(i), text: text})
	}
	return corpus
}

// readQuestions reads lines of file name, agent and path, separated by tabs.
func readQuestions(path string) questionsByFile {
	questions := questionsByFile{}
	content := must(os.ReadFile(path))
	for line := range strings.Lines(string(content)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		name := fields[0]
		questions[name] = append(questions[name], question{agent: fields[1], path: fields[2]})
	}
	return questions
}

func generateQuestions(corpus []robotsFile) questionsByFile {
	questions := questionsByFile{}
	agents := []string{"Googlebot", agentOfGroup(1)}
	random := rand.New(rand.NewPCG(3, 3))
	for _, file := range corpus {
		for i := range questionsPerFile {
			q := question{agent: agents[i%len(agents)], path: randomPath(random)}
			questions[file.name] = append(questions[file.name], q)
		}
	}
	return questions
}
