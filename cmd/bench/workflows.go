//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
)

// These tasks are the commands of a pull request and of the nightly audit, on local files.

func (b *bench) pullRequestTask() task {
	prepare := func(size inputSize) invocation {
		configPath := b.writeFile("local.yaml", configText(b.localSites(size.of(2000))))
		return invocation{args: []string{"check", "--config", configPath, "--format", "github"}}
	}
	return task{name: "check --config --format github, 2,000 files", prepare: prepare}
}

func (b *bench) folderDiffTask() task {
	prepare := func(size inputSize) invocation {
		folder := fmt.Sprint("diff", size)
		for i := range size.of(2000) {
			text := b.corpus[i%len(b.corpus)].text
			for side, content := range map[string]string{"old": text, "new": text + "\nDisallow: /added\n"} {
				dir := fmt.Sprintf("%s/%s/site%d", folder, side, i)
				panicOnError(os.MkdirAll(b.path(dir), 0o700))
				b.writeFile(dir+"/robots.txt", content)
			}
		}
		return invocation{args: []string{"diff", folder + "/old", folder + "/new", "--format", "markdown"}}
	}
	return task{name: "diff, two folders of 2,000 files", prepare: prepare}
}

// historyTask runs a command on a portfolio that has been audited before.
func (b *bench) historyTask(args ...string) task {
	prepare := func(size inputSize) invocation {
		b.writeFile("robotsaudit.yaml", configText(b.localSites(size.of(10_000))))
		panicOnError(os.RemoveAll(b.path("robotsaudit.history.db")))
		panicOnError(os.RemoveAll(b.path("reports")))
		b.measureProcess(b.binary, invocation{args: []string{"run"}})
		return invocation{args: args}
	}
	return task{name: strings.Join(args, " ") + ", 10,000 local files with a history", prepare: prepare}
}

// sharedLogTask has ten times the sites and ten times the lines in full size.
func (b *bench) sharedLogTask() task {
	prepare := func(size inputSize) invocation {
		sites := size.of(1000)
		var sample strings.Builder
		for i, line := range strings.SplitAfter(strings.TrimSpace(generateLog()), "\n") {
			sample.WriteString(siteName(i/5%sites) + " " + line)
		}
		b.writeLog(sample.String()+"\n", size.of(1_000_000))
		entries := strings.ReplaceAll(b.localSites(sites), "labels:", "logs: access.log, labels:")
		configPath := b.writeFile("local.yaml", configText(entries))
		return invocation{args: []string{"run", configPath, "--no-history", "--out", "with-logs"}}
	}
	return task{name: "run, 1,000 local files that share a log of 1,000,000 lines", prepare: prepare}
}
