//go:build linux

package main

import "fmt"

// comparison is the measurements of the binary, and of the baseline if there is one.
type comparison struct {
	binary   *series
	baseline *series // nil if there is none
}

// compare measures the peers, the baseline and the binary in turn. The binary
// runs last, so the files that remain are its own.
func (b *bench) compare(measure func(program string) measurement, peers ...*series) comparison {
	seriesOf := func(program string) *series {
		return &series{measure: func() measurement { return measure(program) }}
	}
	c := comparison{binary: seriesOf(b.binary)}
	if b.baseline == "" {
		alternate(*rounds, append(peers, c.binary)...)
		return c
	}

	// A run may read the reports of the run before it. This run is not counted.
	// It gives the first counted run the same work as the others.
	measure(b.binary)
	c.baseline = seriesOf(b.baseline)
	alternate(*rounds, append(peers, c.baseline, c.binary)...)
	return c
}

// printBaseline prints the baseline's figures, and the binary's divided by them.
func (c comparison) printBaseline() {
	if c.baseline == nil {
		return
	}
	binary := c.binary.median()
	baseline := c.baseline.median()
	ratios := fmt.Sprintf("CPU %.2f×, wall %.2f×", ratio(binary.cpu, baseline.cpu), binary.wallRatio(baseline))
	// A very short run can end before its memory is read.
	if binary.megabytes > 0 && baseline.megabytes > 0 {
		ratios += fmt.Sprintf(", memory %.2f×", ratio(binary.megabytes, baseline.megabytes))
	}
	printRow("  the baseline", "%v  binary/baseline: %s", baseline, ratios)
}
