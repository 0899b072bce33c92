//go:build linux

package main

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// measurement is what one run took.
type measurement struct {
	wall      time.Duration
	cpu       time.Duration // user and system time together
	megabytes int           // peak resident memory; 0 for a function call
}

func (m measurement) String() string {
	return fmt.Sprintf("%s %5d MB", m.times(), m.megabytes)
}

func (m measurement) times() string {
	return fmt.Sprintf("%7.3f s %7.3f s CPU", m.wall.Seconds(), m.cpu.Seconds())
}

func (m measurement) wallRatio(other measurement) float64 {
	return ratio(m.wall, other.wall)
}

func ratio[T int | time.Duration](a, b T) float64 {
	return float64(a) / float64(b)
}

// measureCall measures a function call. The CPU time is that of this whole
// process, so it includes any server that answers during the call.
func measureCall(call func()) measurement {
	runtime.GC()
	cpuBefore := ownCPUTime()
	start := time.Now()
	call()
	wall := time.Since(start)
	return measurement{wall: wall, cpu: ownCPUTime() - cpuBefore}
}

func ownCPUTime() time.Duration {
	var usage syscall.Rusage
	panicOnError(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// series is the repeated measurements of one thing.
type series struct {
	measure func() measurement
	samples []measurement
}

func callSeries(call func()) *series {
	return &series{measure: func() measurement { return measureCall(call) }}
}

// alternate measures each series once in each round, so that a busy period of
// the machine slows them all alike.
func alternate(rounds int, all ...*series) {
	for range rounds {
		for _, s := range all {
			s.samples = append(s.samples, s.measure())
		}
	}
}

// median returns the sample with the median wall time. The CPU time is a median
// of its own, because on a busy machine the two times vary independently.
func (s *series) median() measurement {
	byWall := func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) }
	byCPU := func(a, b measurement) int { return cmp.Compare(a.cpu, b.cpu) }
	middle := len(s.samples) / 2

	slices.SortFunc(s.samples, byWall)
	median := s.samples[middle]
	slices.SortFunc(s.samples, byCPU)
	median.cpu = s.samples[middle].cpu
	return median
}

// medianOf measures one thing alone, once in each round.
func medianOf(rounds int, measure func() measurement) measurement {
	s := &series{measure: measure}
	alternate(rounds, s)
	return s.median()
}
