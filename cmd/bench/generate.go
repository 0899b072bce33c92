//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// All seeds are fixed, so every run of the benchmark has the same input.

const pathNumberLimit = 3000

var (
	pathWords       = strings.Fields("shop blog news cart user help tag search print feed admin media api docs en de")
	wildcardFormats = []string{"/*?%s%d=", "/*.%s%d$", "/%s/*/p%d", "/*/%s/*%d/"}
)

// fileShape describes a robots.txt to generate.
type fileShape struct {
	rules     int // spread evenly over the groups
	wildcards int // about this many of the rules have one
	groups    int
}

func generateRobots(seed uint64, shape fileShape) string {
	random := rand.New(rand.NewPCG(seed, 1))
	rulesPerGroup := max(1, shape.rules/shape.groups)
	var text strings.Builder
	for group := range shape.groups {
		fmt.Fprintf(&text, "User-agent: %s\n", agentOfGroup(group))
		for range rulesPerGroup {
			fmt.Fprintln(&text, randomRule(random, shape))
		}
	}
	return text.String()
}

// agentOfGroup returns "*", "Bot-b", "Bot-c" and so on. An agent's name cannot contain digits.
func agentOfGroup(group int) string {
	if group == 0 {
		return "*"
	}
	digitToLetter := func(digit rune) rune { return digit - '0' + 'a' }
	return "Bot-" + strings.Map(digitToLetter, strconv.Itoa(group))
}

func randomRule(random *rand.Rand, shape fileShape) string {
	pattern := randomPath(random)
	isAllow := random.IntN(5) == 0
	hasWildcard := random.IntN(shape.rules) < shape.wildcards
	if hasWildcard {
		pattern = randomWildcardPattern(random)
	}
	if isAllow {
		return "Allow: " + pattern
	}
	return "Disallow: " + pattern
}

func randomPath(random *rand.Rand) string {
	folder := pick(random, pathWords)
	prefix := pick(random, pathWords)[:2]
	number := random.IntN(pathNumberLimit)
	return fmt.Sprintf("/%s/%s%d", folder, prefix, number)
}

func randomWildcardPattern(random *rand.Rand) string {
	word := pick(random, pathWords)
	number := random.IntN(pathNumberLimit)
	format := pick(random, wildcardFormats)
	return fmt.Sprintf(format, word, number)
}

func pick(random *rand.Rand, choices []string) string {
	return choices[random.IntN(len(choices))]
}

// generateURLs returns count lines. Each has the path of a page between prefix and suffix.
func generateURLs(count int, prefix, suffix string) string {
	random := rand.New(rand.NewPCG(2, 2))
	return joinLines(count, func(int) string {
		folder := randomPath(random)
		item := random.IntN(1_000_000)
		return fmt.Sprintf("%s%s/item-%d.html%s", prefix, folder, item, suffix)
	})
}

// joinLines returns count lines, each ended by a line break.
func joinLines(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i))
		text.WriteByte('\n')
	}
	return text.String()
}
