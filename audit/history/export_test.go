package history

import (
	"slices"
	"testing"
)

// AddMigrations appends steps to the migrations until the test ends.
func AddMigrations(t *testing.T, steps ...string) {
	released := migrations
	migrations = slices.Concat(released, steps)
	t.Cleanup(func() { migrations = released })
}

// LatestFormat returns the format that a run writes.
func LatestFormat() int { return len(migrations) }

// URIOf is for paths that this machine cannot open.
var URIOf = uriOf
