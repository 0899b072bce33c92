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
	defaults := map[string]string{
		"rapid.seed":       "9309",
		"rapid.checks":     checks,
		"rapid.nofailfile": "true",
	}
	for name, value := range defaults {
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
	start := rapid.SampledFrom([]string{"/", "/", "/", "*"}).Draw(t, "start")
	body := rapid.StringOfN(rapid.RuneFrom([]rune("aab/*")), 0, 4, -1).Draw(t, "body")
	end := rapid.SampledFrom([]string{"", "", "", "$"}).Draw(t, "end")
	return start + body + end
}

// File draws a robots.txt with up to three groups.
func File(t *rapid.T) string {
	var text strings.Builder
	for range rapid.IntRange(0, 3).Draw(t, "groups") {
		for range rapid.IntRange(1, 2).Draw(t, "names") {
			agent := rapid.SampledFrom(Agents).Draw(t, "agent")
			text.WriteString("User-agent: " + agent + "\n")
		}
		for range rapid.IntRange(0, 4).Draw(t, "rules") {
			key := rapid.SampledFrom([]string{"Allow", "Disallow"}).Draw(t, "key")
			pattern := Pattern(t)
			text.WriteString(key + ": " + pattern + "\n")
		}
	}
	return text.String()
}

// URLs lists every path of up to six characters over the patterns' alphabet
// and one character that no pattern uses. Shorter paths come first.
func URLs() []string {
	urls := []string{"/"}
	for i := 0; len(urls[i]) < 6; i++ {
		for _, c := range "ab/x" {
			urls = append(urls, urls[i]+string(c))
		}
	}
	return urls
}
