// Package robotstest helps to test code that reads robots.txt. It makes small
// random files for property tests, and loads the outside reference data.
package robotstest

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Main runs a package's tests with a fixed seed, unless flags choose another.
func Main(m *testing.M, checks string) {
	for name, value := range map[string]string{"rapid.seed": "9309", "rapid.checks": checks, "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// Agents are the names that generated files use.
var Agents = []string{"*", "Alpha", "Beta"}

// Pattern draws a pattern over "/", "a" and "b", with wildcards.
func Pattern(t *rapid.T) string {
	return rapid.SampledFrom([]string{"/", "/", "/", "*"}).Draw(t, "start") +
		rapid.StringOfN(rapid.RuneFrom([]rune("aab/*")), 0, 4, -1).Draw(t, "body") +
		rapid.SampledFrom([]string{"", "", "", "$"}).Draw(t, "end")
}

// File draws a robots.txt with up to three groups.
func File(t *rapid.T) string {
	var text strings.Builder
	for range rapid.IntRange(0, 3).Draw(t, "groups") {
		for range rapid.IntRange(1, 2).Draw(t, "names") {
			text.WriteString("User-agent: " + rapid.SampledFrom(Agents).Draw(t, "agent") + "\n")
		}
		for range rapid.IntRange(0, 4).Draw(t, "rules") {
			text.WriteString(rapid.SampledFrom([]string{"Allow: ", "Disallow: "}).Draw(t, "key") + Pattern(t) + "\n")
		}
	}
	return text.String()
}

// URLs lists every path of up to six characters over the patterns' alphabet
// and one character that no pattern uses.
func URLs() []string {
	urls := []string{"/"}
	for i := 0; len(urls[i]) < 6; i++ {
		for _, c := range "ab/x" {
			urls = append(urls, urls[i]+string(c))
		}
	}
	return urls
}
