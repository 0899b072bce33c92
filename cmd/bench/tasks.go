//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

func (b *bench) testTask(name, robotsText string, flags ...string) task {
	prepare := func(size inputSize) invocation {
		urlsPath := b.writeFile("urls", generateURLs(size.of(1_000_000), "https://example.com", ""))
		robotsPath := b.writeFile("a.txt", robotsText)
		args := append([]string{"test", robotsPath, "-"}, flags...)
		return invocation{args: args, stdinPath: urlsPath}
	}
	return task{name: name, prepare: prepare}
}

func (b *bench) keyURLsTask(robotsText string) task {
	prepare := func(size inputSize) invocation {
		robotsPath := b.writeFile("a.txt", robotsText)
		urlsPath := b.writeFile("urls.txt", generateURLs(size.of(50_000), "", ""))
		return invocation{args: []string{"check", robotsPath, "--urls", urlsPath}}
	}
	return task{name: "check --urls, 50,000 URLs", prepare: prepare}
}

func (b *bench) smallFileTask() task {
	prepare := func(size inputSize) invocation {
		shape := fileShape{rules: size.of(200), wildcards: size.of(40), groups: 3}
		robotsPath := b.writeFile("a.txt", generateRobots(1, shape))
		return invocation{args: []string{"check", robotsPath}}
	}
	return task{name: "check, a file of 200 rules (target 0.02 s)", prepare: prepare}
}

// largeFileTasks runs check, fix and diff on files that are near the size limit.
func (b *bench) largeFileTasks(description string, groups int) []task {
	newTask := func(command string, moreArgs ...string) task {
		prepare := func(size inputSize) invocation {
			b.writeFile("b.txt", largeRobots(2, groups, size))
			robotsPath := b.writeFile("a.txt", largeRobots(1, groups, size))
			return invocation{args: slices.Concat([]string{command, robotsPath}, moreArgs)}
		}
		name := fmt.Sprintf("%s, 500 KiB with %s (target 1 s)", command, description)
		return task{name: name, prepare: prepare}
	}
	return []task{
		newTask("check", "--blocked", "/private", "--blocked", "/*.pdf$", "--allowed", "/blog/*"),
		newTask("fix", "--blocked", "/private"),
		newTask("diff", "b.txt"),
	}
}

func largeRobots(seed uint64, groups int, size inputSize) string {
	shape := fileShape{rules: size.of(20_000), wildcards: size.of(500), groups: max(1, size.of(groups))}
	text := generateRobots(seed, shape)

	// The fix command adds rules to each group, and the result must still fit the limit.
	bytesForFix := min(100*groups, 50_000)
	limit := robots.MaxSize - bytesForFix
	if len(text) <= limit {
		return text
	}
	lastBreak := strings.LastIndexByte(text[:limit], '\n')
	return text[:lastBreak+1]
}

// validateTask validates a large config. writeSites stores the sites, and returns the path of the config.
func validateTask(format string, writeSites func(count int) string) task {
	prepare := func(size inputSize) invocation {
		configPath := writeSites(size.of(100_000))
		return invocation{args: []string{"validate", configPath}}
	}
	return task{name: "validate, 100,000 sites from " + format + " (target 2 s)", prepare: prepare}
}

// localSites writes files of the corpus, and returns YAML list items for sites that have them.
func (b *bench) localSites(count int) string {
	const sitesPerClient = 100
	files := b.corpus[:min(count, len(b.corpus))]
	for i, file := range files {
		b.writeFile(fmt.Sprintf("file%d", i), file.text)
	}
	return joinLines(count, func(site int) string {
		const item = "- {site: %s, robots_file: file%d, labels: {client: c%d}}"
		return fmt.Sprintf(item, siteName(site), site%len(files), site/sitesPerClient)
	})
}

// reportTask audits local files, so that no time is spent on the network.
func (b *bench) reportTask(flag string) task {
	prepare := func(size inputSize) invocation {
		configPath := b.writeFile("local.yaml", configText(b.localSites(size.of(10_000))))
		return invocation{args: []string{"run", configPath, "--no-history", flag}}
	}
	return task{name: "run " + flag + ", 10,000 local files, 100 clients", prepare: prepare}
}
