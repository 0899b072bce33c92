//go:build linux

package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/robots"
)

// task prepares a command at some share of its full size.
type task struct {
	name    string
	prepare func(part func(full int) int) (stdin string, args []string)
}

// commands times each command at a tenth of its size and in full, to show any
// that grows faster than its input.
func (b *bench) commands() {
	var sitemap atomic.Value
	ruleFile := generate(1, 5000, 125, 1)
	s := b.serve(1, func(_ int, w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			fmt.Fprintf(w, "%sSitemap: https://%s/sitemap.xml\n", ruleFile, r.Host)
		} else {
			fmt.Fprint(w, sitemap.Load())
		}
	})
	defer s.Close()

	tasks := []task{
		{"test, 1,000,000 URLs, 5,000 rules (target 2 s)", func(part func(int) int) (string, []string) {
			return b.write("urls", someURLs(part(1_000_000), "https://example.com", "")), []string{"test", b.write("a.txt", ruleFile), "-"}
		}},
		{"the same with --json", func(part func(int) int) (string, []string) {
			return b.write("urls", someURLs(part(1_000_000), "https://example.com", "")), []string{"test", b.write("a.txt", ruleFile), "-", "--json"}
		}},
		{"sitemap: valid, 50,000 URLs, 5,000 rules (target 0.3 s)", func(part func(int) int) (string, []string) {
			sitemap.Store("<urlset>" + someURLs(part(50_000), "<url><loc>"+s.origin(0), "</loc><lastmod>2027-01-01</lastmod></url>") + "</urlset>")
			return "", []string{"check", s.origin(0), "--sitemap", "valid", "--ca-file", "ca.pem"}
		}},
		{"check --urls, 50,000 URLs", func(part func(int) int) (string, []string) {
			return "", []string{"check", b.write("a.txt", ruleFile), "--urls", b.write("urls.txt", someURLs(part(50_000), "", ""))}
		}},
		{"check, a file of 200 rules (target 0.02 s)", func(part func(int) int) (string, []string) {
			return "", []string{"check", b.write("a.txt", generate(1, part(200), part(40), 3))}
		}},
	}
	for _, t := range slices.Concat(tasks, b.largeFileTasks(), b.validateTasks(), b.formatTasks()) {
		var c [2]cost
		for i, divisor := range []int{10, 1} {
			stdin, args := t.prepare(func(full int) int { return full / divisor })
			c[i] = medians(*rounds, func() cost { return b.measure(0, stdin, b.binary, args...) })[0]
		}
		row(t.name, "%v  %4.1f× a tenth of it", c[1], c[1].over(c[0]))
	}
}

func (b *bench) largeFileTasks() (tasks []task) {
	for _, shape := range []struct {
		name   string
		groups int
	}{{"20,000 rules", 1}, {"2,000 agents", 2000}} {
		file := func(name string, seed uint64, part func(int) int) string {
			text := generate(seed, part(20_000), part(500), max(1, part(shape.groups)))
			const roomForRepairs = 50_000
			if limit := robots.MaxSize - min(roomForRepairs, 100*shape.groups); len(text) > limit {
				text = text[:strings.LastIndexByte(text[:limit], '\n')+1]
			}
			return b.write(name, text)
		}
		for _, command := range [][]string{
			{"check", "--blocked", "/private", "--blocked", "/*.pdf$", "--allowed", "/blog/*"},
			{"fix", "--blocked", "/private"},
			{"diff", "b.txt"},
		} {
			tasks = append(tasks, task{command[0] + ", 500 KiB with " + shape.name + " (target 1 s)", func(part func(int) int) (string, []string) {
				file("b.txt", 2, part)
				return "", slices.Insert(slices.Clone(command), 1, file("a.txt", 1, part))
			}})
		}
	}
	return tasks
}

func (b *bench) validateTasks() (tasks []task) {
	from := func(name string) string { return "sites: [{from: " + name + "}]" }
	for _, source := range []struct {
		name   string
		config func(sites int) string
	}{
		{"YAML", func(n int) string {
			return "sites:\n" + lines(n, func(i int) string {
				return fmt.Sprintf("- {site: %s, policy: production, labels: {client: c%d}}", nameOf(i), i%500)
			})
		}},
		{"CSV", func(n int) string {
			return from(b.write("list.csv", "site,policy,client\n"+lines(n, func(i int) string { return fmt.Sprintf("%s,production,c%d", nameOf(i), i%500) })))
		}},
		{".xlsx", func(n int) string {
			book := excelize.NewFile()
			check(book.SetSheetRow("Sheet1", "A1", &[]string{"site", "policy", "client"}))
			for i := range n {
				check(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+2), &[]string{nameOf(i), "production", fmt.Sprint("c", i%500)}))
			}
			return from(b.write("list.xlsx", must(book.WriteToBuffer()).String()))
		}},
	} {
		tasks = append(tasks, task{"validate, 100,000 sites from " + source.name + " (target 2 s)", func(part func(int) int) (string, []string) {
			return "", []string{"validate", b.write("large.yaml", source.config(part(100_000)))}
		}})
	}
	return tasks
}

func (b *bench) formatTasks() (tasks []task) {
	for _, flag := range []string{"--format=xlsx", "--format=html", "--format=json", "--format=junit", "--format=markdown", "--split-by=client"} {
		tasks = append(tasks, task{"run " + flag + ", 10,000 local files, 100 clients", func(part func(int) int) (string, []string) {
			sites := lines(part(10_000), func(i int) string {
				if i < len(b.corpus) {
					b.write(fmt.Sprint("file", i), b.corpus[i].text)
				}
				return fmt.Sprintf("- {site: %s, robots_file: file%d, labels: {client: c%d}}", nameOf(i), i%len(b.corpus), i/100)
			})
			return "", []string{"run", b.write("local.yaml", policy+"sites:\n"+sites), "--no-history", flag}
		}})
	}
	return tasks
}
