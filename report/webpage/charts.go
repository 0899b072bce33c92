package webpage

import (
	"math"

	"github.com/robotsaudit/robotsaudit/audit"
)

// segment is one status's share of a bar, in percent.
type segment struct {
	Status      string
	Sites       int
	Start, Size float64
}

// segments divides a bar on which whole sites would fill 100%.
func segments(tally audit.Tally, whole int) (all []segment) {
	start := 0.0
	for i, n := range tally.Counts() {
		size := math.Round(10_000*float64(n)/float64(max(whole, 1))) / 100
		all = append(all, segment{string(audit.Statuses[i]), n, start, size})
		start += size
	}
	return all
}

// trendBar is one run in the trend chart, placed in percent.
type trendBar struct {
	audit.Tally
	X, Width float64
	Segments []segment
}

func trendBars(runs []audit.Tally) (bars []trendBar) {
	largest := 0
	for _, run := range runs {
		largest = max(largest, run.Sites())
	}
	for i, run := range runs {
		// The first and last bars lie at the edges, above their dates, and few are not made fat.
		width := min(12, 80/float64(len(runs)))
		bars = append(bars, trendBar{run, (100 - width) * float64(i) / float64(max(1, len(runs)-1)), width, segments(run, largest)})
	}
	return bars
}

// LastRun is the latest bar of the trend chart.
func (v view) LastRun() trendBar { return v.Trend[len(v.Trend)-1] }
