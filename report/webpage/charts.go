package webpage

import (
	"math"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// segment is one status's share of a bar. Start and Size are percentages.
type segment struct {
	Status      result.Status
	Sites       int
	Start, Size float64
}

// segments divides a bar whose full length stands for scale sites.
func segments(tally result.Tally, scale int) []segment {
	var all []segment
	start := 0.0
	for i, sites := range tally.Counts() {
		size := math.Round(10_000*float64(sites)/float64(max(scale, 1))) / 100
		all = append(all, segment{Status: result.SiteStatuses[i], Sites: sites, Start: start, Size: size})
		start += size
	}
	return all
}

// trendBar is one run in the trend chart. X and Width are percentages.
type trendBar struct {
	Run      result.Tally
	X, Width float64
	Segments []segment
}

// trendBars puts the first and last bars at the chart's edges, above their dates.
func trendBars(runs []result.Tally) []trendBar {
	const maxWidth, totalWidth = 12, 80
	scale := 0
	for _, run := range runs {
		scale = max(scale, run.Sites())
	}
	bars := make([]trendBar, len(runs))
	for i, run := range runs {
		width := min(maxWidth, totalWidth/float64(len(runs)))
		x := (100 - width) * float64(i) / float64(max(1, len(runs)-1))
		bars[i] = trendBar{Run: run, X: x, Width: width, Segments: segments(run, scale)}
	}
	return bars
}
