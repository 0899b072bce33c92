//go:build linux

// Bench measures robotsaudit beside its peers, on servers that it starts on
// loopback, and prints ratios. Run it from the project's root, on Linux:
//
//	go run -C cmd/bench .
package main

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

var (
	corpusDir = flag.String("corpus", "", "folder of real robots.txt files, by absolute path; generated ones otherwise")
	questions = flag.String("questions", "", "tab-separated file, agent and path to ask of the corpus; generated ones otherwise")
	curlPath  = flag.String("curl", "curl", "the curl to compare with")
	only      = flag.String("only", "", "run only these parts, parted by commas")
	siteCount = flag.Int("sites", 10_000, "sites in the portfolio; the scale part uses ten times as many")
	rounds    = flag.Int("rounds", 3, "repeats of each measurement, of which the median is shown")
)

var parts = []struct {
	name string
	run  func(*bench)
}{
	{"portfolio", (*bench).portfolio}, {"scale", (*bench).scale}, {"names", (*bench).names}, {"dead", (*bench).dead},
	{"crowded", (*bench).crowded}, {"matcher", (*bench).matcher}, {"commands", (*bench).commands},
}

type bench struct {
	dir    string // scratch
	binary string
	corpus []file
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == downloadMode {
		download(os.Args[2])
		return
	}
	flag.Parse()
	b := &bench{dir: must(os.MkdirTemp("", "robotsaudit-bench")), corpus: loadCorpus(*corpusDir)}
	defer os.RemoveAll(b.dir)
	b.binary = filepath.Join(b.dir, "robotsaudit")
	if output, err := exec.Command("go", "build", "-C", "../..", "-o", b.binary, "./cmd/robotsaudit").CombinedOutput(); err != nil {
		log.Panicf("robotsaudit does not build: %s", output)
	}
	fmt.Printf("%d cores, %s, %d files\n", runtime.NumCPU(), runtime.Version(), len(b.corpus))
	for _, part := range parts {
		if *only == "" || slices.Contains(strings.Split(*only, ","), part.name) {
			fmt.Printf("\n%s\n", part.name)
			part.run(b)
		}
	}
}

func row(what, format string, args ...any) {
	fmt.Printf("  %-62s %s\n", what, fmt.Sprintf(format, args...))
}

func (b *bench) write(name, content string) string {
	path := filepath.Join(b.dir, name)
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// cost is what one run of a process took.
type cost struct {
	wall      time.Duration
	megabytes int
}

func (c cost) String() string { return fmt.Sprintf("%7.3f s %5d MB", c.wall.Seconds(), c.megabytes) }

func (c cost) over(other cost) float64 { return c.wall.Seconds() / other.wall.Seconds() }

// measure runs a program in the scratch folder. Exit code 1 is a finding, not a
// fault; any other above 0 is a fault unless it is tolerated.
func (b *bench) measure(tolerated int, stdin, program string, args ...string) cost {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	if cmd.Dir, cmd.Stderr = b.dir, &stderr; stdin != "" {
		input := must(os.Open(stdin))
		defer input.Close()
		cmd.Stdin = input
	}
	start := time.Now()
	check(cmd.Start())
	peak := watchMemory(ctx, cmd.Process.Pid)
	err := cmd.Wait()
	wall := time.Since(start)
	if code := cmd.ProcessState.ExitCode(); code != 0 && code != 1 && code != tolerated {
		log.Panicf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return cost{wall, int(peak.Load() >> 10)}
}

// watchMemory follows a process's peak resident kilobytes. The figure that wait
// returns would count this process's own memory, from before the exec.
func watchMemory(ctx context.Context, pid int) *atomic.Int64 {
	var peak atomic.Int64
	go func() {
		for ctx.Err() == nil {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			_, after, _ := strings.Cut(string(status), "VmHWM:")
			var kilobytes int64
			if _, err := fmt.Sscan(after, &kilobytes); err == nil {
				peak.Store(kilobytes)
			}
			time.Sleep(5 * time.Millisecond)
		}
	}()
	return &peak
}

// medians takes turns between the contenders, so that a slow spell of the
// machine falls on all alike.
func medians(rounds int, contenders ...func() cost) []cost {
	samples := make([][]cost, len(contenders))
	for range rounds {
		for i, contender := range contenders {
			samples[i] = append(samples[i], contender())
		}
	}
	var middle []cost
	for _, s := range samples {
		slices.SortFunc(s, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
		middle = append(middle, s[len(s)/2])
	}
	return middle
}

func timed(work func()) func() cost {
	return func() cost {
		runtime.GC()
		start := time.Now()
		work()
		return cost{wall: time.Since(start)}
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
