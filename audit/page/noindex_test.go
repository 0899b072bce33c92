package page

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzDirectives(f *testing.F) {
	f.Add("googlebot: unavailable_after: Fri, 25 Jun 2010 15:00:00 PST, nofollow")
	f.Add(":,a:b:c, max-snippet:-1")
	f.Fuzz(func(t *testing.T, value string) {
		// Whatever precedes it, a final noindex is seen.
		found := slices.Collect(parseDirectives("", value+", noindex", "here"))
		require.NotEmpty(t, found)
		require.True(t, found[len(found)-1].from.IsZero())
	})
}
