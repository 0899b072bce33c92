package robots

import (
	"iter"
	"strings"
	"sync"
)

// MaxSize is how many bytes of a file crawlers read (RFC 9309, section 2.5).
const MaxSize = 512_000

// File is a parsed robots.txt. A nil or zero File is an empty file, which allows everything.
type File struct {
	text           string
	groups         []Group
	sitemaps       []Line
	hasFusedGroups bool

	// unreachableRules, if set, apply to every agent. See [ParseResponse].
	unreachableRules *Ruleset

	rulesets  lazy[rulesetsByName]
	splitOnce sync.Once
	split     *File
}

var emptyFile File

func (f *File) orEmpty() *File {
	if f == nil {
		return &emptyFile
	}
	return f
}

// Group is a run of User-agent lines and the rules that follow it.
type Group struct {
	Names []Name
	Rules []Rule // in file order, without those that have an empty pattern

	// LastLine is the number of its last User-agent, Allow or Disallow line.
	LastLine int
	// Closed is whether an Allow or Disallow line, even an empty one, ends the
	// run. If not, a User-agent line added below would join this group.
	Closed bool
	// FusedAt is the number of the first line, such as a Crawl-delay, that
	// stands between two of its User-agent lines, or 0. See [File.SplitReading].
	FusedAt int
}

// Line returns the number of the group's first User-agent line, or 0 for a nil group.
func (g *Group) Line() int {
	if g == nil || len(g.Names) == 0 {
		return 0
	}
	return g.Names[0].Line
}

// Allowed reports whether a crawler may fetch a URL. The crawler is given by its
// User-Agent header or its name (see [ParseAgent]). The URL is a full URL or a
// path. One that starts with "//" is a path too (see [Path]).
func (f *File) Allowed(userAgent, url string) bool { return f.Verdict(userAgent, url).Allowed }

// Verdict is like [File.Allowed], but also returns the rule that decides.
func (f *File) Verdict(userAgent, url string) Verdict {
	if lacksLeadingSlash(url) {
		url = "/" + url
	}
	return f.Rules(ParseAgent(userAgent)).Verdict(url)
}

// lacksLeadingSlash reports whether the text starts with a folder or a page, and not with a scheme or a host.
func lacksLeadingSlash(url string) bool {
	first, _, _ := strings.Cut(url, "/")
	return first != "" && first != "localhost" && !strings.ContainsAny(first, ".:")
}

// SplitReading returns the file as Bing and Yandex were seen to read it: any
// other directive, such as Crawl-delay, ends a run of User-agent lines. It
// returns f itself where that makes no difference to the groups.
func (f *File) SplitReading() *File {
	if f == nil || !f.hasFusedGroups {
		return f
	}
	f.splitOnce.Do(func() {
		splitter := parser{splitRuns: true}
		f.split = splitter.parse(f.text)
	})
	return f.split
}

// Text returns all that was given to Parse, including what lies past MaxSize.
func (f *File) Text() string { return f.orEmpty().text }

// Groups returns the groups in file order. The caller must not change them.
func (f *File) Groups() []Group { return f.orEmpty().groups }

// Sitemaps returns the Sitemap lines. The caller must not change them.
func (f *File) Sitemaps() []Line { return f.orEmpty().sitemaps }

// Lines yields the lines that crawlers read.
func (f *File) Lines() iter.Seq[Line] { return Lines(truncate(f.Text())) }

// truncate returns the part of a file that crawlers read.
func truncate(text string) string { return text[:min(len(text), MaxSize)] }
