//go:build linux

package main

import (
	"slices"
)

// inputSize is the number by which a task divides the size of its input.
type inputSize int

const (
	fullSize  inputSize = 1
	tenthSize inputSize = 10
)

func (s inputSize) of(full int) int {
	return full / int(s)
}

// task is one command to time.
type task struct {
	name string
	// prepare writes the command's input and returns how to run it.
	prepare func(size inputSize) invocation
}

// commands times each command at a tenth of its size and in full, to show any
// that grows faster than its input.
func (b *bench) commands() {
	b.issueCertificates(0) // the configs name the authority's file
	robotsText := generateRobots(1, fileShape{rules: 5000, wildcards: 125, groups: 1})
	tasks := slices.Concat(
		[]task{
			b.testTask("test, 1,000,000 URLs, 5,000 rules (target 2 s)", robotsText),
			b.testTask("the same with --json", robotsText, "--json"),
			b.keyURLsTask(robotsText),
			b.smallFileTask(),
		},
		b.largeFileTasks("20,000 rules", 1),
		b.largeFileTasks("2,000 agents", 2000),
		[]task{
			validateTask("YAML", b.writeYAMLSites),
			validateTask("CSV", b.writeCSVSites),
			validateTask(".xlsx", b.writeWorkbookSites),
			b.reportTask("--format=xlsx"),
			b.reportTask("--format=html"),
			b.reportTask("--format=json"),
			b.reportTask("--format=junit"),
			b.reportTask("--format=markdown"),
			b.reportTask("--split-by=client"),
			b.pullRequestTask(),
			b.folderDiffTask(),
			b.sharedLogTask(),
			b.historyTask("run"),
			b.historyTask("report", "--since", "90d"),
			b.historyTask("baseline"),
		},
	)
	for _, t := range tasks {
		b.measureTask(t)
	}
}

func (b *bench) measureTask(t task) {
	tenthInvocation := t.prepare(tenthSize)
	tenth := medianOf(*rounds, func() measurement { return b.measureProcess(b.binary, tenthInvocation) })

	fullInvocation := t.prepare(fullSize)
	fullRuns := b.compare(func(program string) measurement { return b.measureProcess(program, fullInvocation) })
	full := fullRuns.binary.median()

	printRow(t.name, "%v  %4.1f× a tenth of it", full, full.wallRatio(tenth))
	fullRuns.printBaseline()
}
