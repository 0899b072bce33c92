//go:build linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

type file struct{ name, text string }

func loadCorpus(dir string) (files []file) {
	if dir == "" {
		// Real files are mostly short, with a long tail.
		for i := range 2000 {
			random := rand.New(rand.NewPCG(uint64(i), 0))
			rules := 1 + int(math.Exp(random.Float64()*6))
			files = append(files, file{strconv.Itoa(i), generate(uint64(i), rules, rules/5, 1+random.IntN(6))})
		}
		return files
	}
	for _, entry := range must(os.ReadDir(dir)) {
		files = append(files, file{entry.Name(), string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))})
	}
	return files
}

var nouns = strings.Fields("shop blog news cart user help tag search print feed admin media api docs en de")

func somePath(random *rand.Rand) string {
	return fmt.Sprintf("/%s/%s%d", nouns[random.IntN(len(nouns))], nouns[random.IntN(len(nouns))][:2], random.IntN(3000))
}

// generate returns a file whose rules are spread evenly over its groups.
func generate(seed uint64, rules, wildcards, groups int) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	for group := range groups {
		if group == 0 {
			text.WriteString("User-agent: *\n")
		} else {
			fmt.Fprintf(&text, "User-agent: Bot-%s\n", strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(group)))
		}
		for range max(1, rules/groups) {
			key, pattern := "Disallow", somePath(random)
			if random.IntN(5) == 0 {
				key = "Allow"
			}
			if random.IntN(rules) < wildcards {
				noun, n := nouns[random.IntN(len(nouns))], random.IntN(3000)
				pattern = fmt.Sprintf([]string{"/*?%s%d=", "/*.%s%d$", "/%s/*/p%d", "/*/%s/*%d/"}[random.IntN(4)], noun, n)
			}
			fmt.Fprintf(&text, "%s: %s\n", key, pattern)
		}
	}
	return text.String()
}

func someURLs(n int, prefix, suffix string) string {
	random := rand.New(rand.NewPCG(2, 2))
	var text strings.Builder
	for range n {
		fmt.Fprintf(&text, "%s%s/item-%d.html%s\n", prefix, somePath(random), random.IntN(1e6), suffix)
	}
	return text.String()
}
