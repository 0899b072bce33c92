//go:build linux

// Bench measures robotsaudit beside its peers, on servers that it starts on
// loopback, and prints ratios. Run it from the project's root, on Linux:
//
//	go run -C cmd/bench .
//
// To compare with an earlier build:
//
//	go run -C cmd/bench . -only portfolio,commands -baseline /path/to/robotsaudit
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var (
	binaryPath    = flag.String("binary", "", "robotsaudit binary to measure (default: build one)")
	baselinePath  = flag.String("baseline", "", "robotsaudit binary to compare with, in portfolio and commands")
	corpusDir     = flag.String("corpus", "", "folder of real robots.txt files, by absolute path (default: generated)")
	questionsPath = flag.String("questions", "", "file of tab-separated file name, agent and path (default: generated)")
	logPath       = flag.String("log", "", "access log in the combined format, to repeat (default: generated)")
	curlPath      = flag.String("curl", "curl", "the curl to compare with")
	onlyParts     = flag.String("only", "", "run only these parts, separated by commas")
	siteCount     = flag.Int("sites", 10_000, "sites in the portfolio; the scale part uses ten times as many")
	rounds        = flag.Int("rounds", 3, "repeats of each measurement, of which the median is shown")
)

var parts = []struct {
	name string
	run  func(*bench)
}{
	{name: "portfolio", run: (*bench).portfolio},
	{name: "scale", run: (*bench).scale},
	{name: "names", run: (*bench).names},
	{name: "dead", run: (*bench).dead},
	{name: "hung", run: (*bench).hung},
	{name: "crowded", run: (*bench).crowded},
	{name: "history", run: (*bench).history},
	{name: "compliance", run: (*bench).compliance},
	{name: "launch", run: (*bench).launch},
	{name: "lists", run: (*bench).lists},
	{name: "logs", run: (*bench).logs},
	{name: "sitemaps", run: (*bench).sitemaps},
	{name: "matcher", run: (*bench).matcher},
	{name: "commands", run: (*bench).commands},
}

// bench holds what all parts share.
type bench struct {
	dir      string // a temporary folder, in which every measured process runs
	binary   string
	baseline string // empty if there is none
	corpus   []robotsFile
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == downloadCommand {
		downloadAll(os.Args[2])
		return
	}
	flag.Parse()

	dir := must(os.MkdirTemp("", "robotsaudit-bench"))
	defer os.RemoveAll(dir)
	b := newBench(dir)

	fmt.Printf("%d cores, %s, %d files\n", runtime.NumCPU(), runtime.Version(), len(b.corpus))
	for _, part := range parts {
		if isSelected(part.name) {
			fmt.Printf("\n%s\n", part.name)
			part.run(b)
		}
	}
}

func newBench(dir string) *bench {
	b := &bench{dir: dir}
	if *corpusDir != "" {
		b.corpus = readCorpus(*corpusDir)
	} else {
		b.corpus = generateCorpus()
	}
	if *binaryPath != "" {
		b.binary = findProgram(*binaryPath)
	} else {
		b.binary = b.build()
	}
	if *baselinePath != "" {
		b.baseline = findProgram(*baselinePath)
	}
	return b
}

func isSelected(part string) bool {
	return *onlyParts == "" || slices.Contains(strings.Split(*onlyParts, ","), part)
}

// findProgram returns an absolute path, because the program will run in another folder.
func findProgram(name string) string {
	path := must(exec.LookPath(name))
	return must(filepath.Abs(path))
}

// build compiles robotsaudit and returns the binary's path.
func (b *bench) build() string {
	binary := b.path("robotsaudit")
	output, err := exec.Command("go", "build", "-C", "../..", "-o", binary, "./cmd/robotsaudit").CombinedOutput()
	if err != nil {
		log.Panicf("robotsaudit does not build: %s", output)
	}
	return binary
}

// path returns the path of a file in the temporary folder.
func (b *bench) path(name string) string {
	return filepath.Join(b.dir, name)
}

// writeFile writes a file in the temporary folder and returns its path.
func (b *bench) writeFile(name, content string) string {
	path := b.path(name)
	panicOnError(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func printRow(label, format string, args ...any) {
	fmt.Printf("  %-62s %s\n", label, fmt.Sprintf(format, args...))
}

// panicOnError ends the benchmark. Unlike an exit, a panic lets main remove the temporary folder.
func panicOnError(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	panicOnError(err)
	return value
}
