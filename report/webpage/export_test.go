package webpage

import "testing"

// LowerLimits makes a small report pass every limit until the test ends.
func LowerLimits(t *testing.T) {
	t.Helper()
	for limit, lower := range map[*int]int{&maxSites: 50, &maxDataSize: 0, &minFilesSize: 0, &maxPlainData: 0} {
		usual := *limit
		*limit = lower
		t.Cleanup(func() { *limit = usual })
	}
}
