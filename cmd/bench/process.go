//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"
)

// The exit codes of robotsaudit that do not mean that it broke.
const (
	exitPassed  = 0
	exitFailed  = 1
	exitUnknown = 3
)

const (
	processTimeout     = 10 * time.Minute
	memoryPollInterval = 5 * time.Millisecond
)

// invocation says how to run a program.
type invocation struct {
	args         []string
	stdinPath    string // empty for no input
	allowUnknown bool   // whether some sites are meant to be unreachable
}

func (inv invocation) accepts(exitCode int) bool {
	if exitCode == exitUnknown {
		return inv.allowUnknown
	}
	return exitCode == exitPassed || exitCode == exitFailed
}

// measureProcess runs a program in the temporary folder.
func (b *bench) measureProcess(program string, inv invocation) measurement {
	ctx, cancel := context.WithTimeout(context.Background(), processTimeout)
	defer cancel()

	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, inv.args...)
	cmd.Dir = b.dir
	cmd.Stderr = &stderr
	if inv.stdinPath != "" {
		stdin := must(os.Open(inv.stdinPath))
		defer stdin.Close()
		cmd.Stdin = stdin
	}

	var peakKilobytes atomic.Int64
	start := time.Now()
	panicOnError(cmd.Start())
	go watchMemory(ctx, cmd.Process.Pid, &peakKilobytes)
	err := cmd.Wait()
	wall := time.Since(start)

	state := cmd.ProcessState
	if !inv.accepts(state.ExitCode()) {
		log.Panicf("%s %v: %v\n%s", program, inv.args, err, &stderr)
	}
	return measurement{
		wall:      wall,
		cpu:       state.UserTime() + state.SystemTime(),
		megabytes: int(peakKilobytes.Load() / 1024),
	}
}

// watchMemory polls a process's peak resident memory until ctx ends. The figure
// that wait returns would count this process's own memory, from before the exec.
func watchMemory(ctx context.Context, pid int, peakKilobytes *atomic.Int64) {
	for ctx.Err() == nil {
		kilobytes, err := readPeakKilobytes(pid)
		if err == nil { // it fails once the process has ended
			peakKilobytes.Store(kilobytes)
		}
		time.Sleep(memoryPollInterval)
	}
}

func readPeakKilobytes(pid int) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, field, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, err = fmt.Sscan(field, &kilobytes)
	return kilobytes, err
}
