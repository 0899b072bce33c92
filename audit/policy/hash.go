package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Hash returns a SHA-256 of all that decides the results: the sites, what is expected of each, the
// severities and the waivers. The order of entries, a filter, secrets and fetch settings do not change it.
func (p *Policy) Hash() string {
	lines := []string{
		"search engines " + sortedNames(p.Engines()),
		fmt.Sprint("severities ", p.Severities), // a map is printed in order
		fmt.Sprint("waivers from ", p.Forbidden),
	}
	for _, waiver := range p.Waivers {
		lines = append(lines, "waiver "+waiver.Grant().ID)
	}
	digests := map[*Expectation]string{}
	var previous []*Expectation
	var expected string
	for _, site := range slices.Concat(p.Sites, p.FilteredOut) {
		// Most sites have the same expectations as the one before them.
		if !slices.Equal(site.Expect, previous) {
			previous = site.Expect
			expected = digestOfAll(site.Expect, digests)
		}
		lines = append(lines, site.Name()+" "+expected+" "+p.waiversByLabel(site))
	}
	return digestOfSet(lines)
}

// digestOfAll remembers each expectation's digest in known, because one may cover a long list of URLs.
func digestOfAll(expectations []*Expectation, known map[*Expectation]string) string {
	digests := make([]string, len(expectations))
	for i, e := range expectations {
		if known[e] == "" {
			known[e] = e.digest()
		}
		digests[i] = known[e]
	}
	return digestOfSet(digests)
}

func (e *Expectation) digest() string {
	lines := []string{
		e.Identity,
		fmt.Sprintf("%q %s %d", e.Names, e.Severity, e.Sample),
		"for " + sortedNames(e.Agents.Agents),
		"not for " + sortedNames(e.Agents.Except),
		"template " + withoutComments(e.File),
	}
	if e.List != nil {
		for _, column := range e.List.Columns {
			for _, u := range column.URLs() {
				lines = append(lines, u.URL)
			}
		}
	}
	return digestOfSet(lines)
}

// waiversByLabel names the waivers that a site has through its labels, which are not in the hash themselves.
func (p *Policy) waiversByLabel(site *Site) string {
	var scopes []string
	for _, waiver := range p.Waivers {
		if waiver.Labels != nil && waiver.AppliesTo(site) {
			scopes = append(scopes, waiver.Scope())
		}
	}
	return sortedText(scopes)
}

// withoutComments takes a file that may be nil.
func withoutComments(file *robots.File) string {
	var text strings.Builder
	for line := range robots.Lines(file.Text()) {
		if line.Kind != robots.Blank {
			text.WriteString(line.Key + ": " + line.Value + "\n")
		}
	}
	return text.String()
}

func sortedNames(agents []robots.Agent) string { return sortedText(crawlers.Names(agents)) }

func sortedText(items []string) string {
	return strings.Join(slices.Sorted(slices.Values(items)), ", ")
}

// digestOfSet sorts the lines in place.
func digestOfSet(lines []string) string {
	slices.Sort(lines)
	hash := sha256.New()
	for _, line := range lines {
		fmt.Fprintln(hash, len(line), line)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
