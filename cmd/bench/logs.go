//go:build linux

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"time"
)

// logs compares the logs command with GoAccess, and shows that its memory does not grow with the log.
func (b *bench) logs() {
	// The command would load the config that an earlier part has left.
	panicOnError(os.RemoveAll(b.path("robotsaudit.yaml")))
	const lines = 1_000_000
	sample := generateLog()
	if *logPath != "" {
		sample = string(must(os.ReadFile(*logPath)))
	}
	log := b.writeLog(sample, lines)
	defer os.Remove(log)
	const rules = "\nUser-agent: *\nDisallow: /files/\nDisallow: /*?q=\n"
	robotsFile := b.writeFile("logs-robots.txt", b.corpus[0].text+rules)
	args := []string{"logs", "--site", "example.com", "--robots-file", robotsFile}

	ours := &series{measure: func() measurement {
		return b.measureProcess(b.binary, invocation{args: append(args, log)})
	}}
	if _, err := exec.LookPath("goaccess"); err != nil {
		alternate(*rounds, ours)
		printRow("logs, 1,000,000 lines", "%v  (goaccess is not on PATH)", ours.median())
	} else {
		peerArgs := []string{log, "--log-format=COMBINED", "--crawlers-only", "--no-progress", "-o", "goaccess.json"}
		peer := &series{measure: func() measurement { return b.measureProcess("goaccess", invocation{args: peerArgs}) }}
		alternate(*rounds, peer, ours)
		printRow("goaccess --crawlers-only", "%v", peer.median())
		printRow("logs, 1,000,000 lines", "%v  %.1f× as fast (target 10)",
			ours.median(), peer.median().wallRatio(ours.median()))
	}

	b.writeLog(sample, 10*lines)
	large := b.measureProcess(b.binary, invocation{args: append(args, log)})
	printRow("logs, 10,000,000 lines (one run)", "%v  %.1f× (target 150 MB)", large, large.wallRatio(ours.median()))
}

// writeLog repeats the sample until the log has at least so many lines, and returns its path.
func (b *bench) writeLog(sample string, lines int) string {
	file := must(os.Create(b.path("access.log")))
	defer file.Close()
	out := bufio.NewWriter(file)
	for written := 0; written < lines; written += strings.Count(sample, "\n") {
		must(out.WriteString(sample))
	}
	panicOnError(out.Flush())
	return file.Name()
}

// generateLog returns a week of requests, of which a fifth are from crawlers.
func generateLog() string {
	const lines = 100_000
	crawlers := []string{"Googlebot/2.1", "bingbot/2.0", "GPTBot/1.3", "ClaudeBot/1.0", "AhrefsBot/7.0", "OtherBot/1"}
	random := rand.New(rand.NewPCG(3, 4))
	start := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	return joinLines(lines, func(i int) string {
		agent := fmt.Sprintf("Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "+
			"Chrome/140.0.%d.0 Safari/537.36", random.IntN(2000))
		if i%5 == 0 {
			agent = "Mozilla/5.0 (compatible; " + crawlers[random.IntN(len(crawlers))] + "; +https://bots.example/)"
		}
		at := start.Add(time.Duration(i) * 6 * time.Second).Format("02/Jan/2006:15:04:05 -0700")
		folder := []string{"files", "blog", "products", "images"}[random.IntN(4)]
		return fmt.Sprintf(`198.18.%d.%d - - [%s] "GET /%s/item-%d HTTP/1.1" 200 %d "https://example.com/blog/" "%s"`,
			random.IntN(8), random.IntN(256), at, folder, random.IntN(5000), random.IntN(90_000), agent)
	})
}
