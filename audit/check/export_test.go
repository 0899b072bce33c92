package check

import (
	"slices"
	"testing"
)

// Reorder lets a function change the order of the table, until the test ends.
func Reorder(t *testing.T, reorder func([]*Check)) {
	original := table
	t.Cleanup(func() { table = original })
	table = slices.Clone(original)
	reorder(table)
}
